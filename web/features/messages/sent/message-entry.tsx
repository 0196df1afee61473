import { IconPaperclip } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { ListedMessage } from '#command-api/messages/written/schemas.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { THE_AGENT } from '#domain/messages/input.ts';
import { type MessageStart, useWriteMessage } from '#web/shared/contract/write-message.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { calledOf } from '../preview/problems.ts';
import classes from './sent.module.css';
import { STATUSES } from './status.ts';

type Reader = ListedMessage['readers'][number];

/** The same words, for a reader who did not get them. Someone who has been removed is not carried over. */
function again(
  { contract_id, people }: ContractRecord,
  message: ListedMessage,
  { person_id }: Reader,
): MessageStart {
  const isThere = person_id === THE_AGENT || people.some((each) => each.person_id === person_id);
  return {
    contract_id,
    person_ids: isThere ? [person_id] : [],
    subject: message.subject ?? undefined,
    body: message.body ?? undefined,
    step_id: message.step_id,
    template_id: message.template_id,
    document_ids: message.documents.map(({ document_id }) => document_id),
  };
}

interface MessageEntryProps {
  contract: ContractRecord;
  message: ListedMessage;
  sender: string;
}

export function MessageEntry({ contract, message, sender }: MessageEntryProps): ReactNode {
  const write = useWriteMessage();
  const { title, written_at, automatic, documents, readers } = message;

  function copyOf(reader: Reader): ReactNode {
    const { label, tone, meaning } = STATUSES[reader.status];
    return (
      <li key={reader.person_id}>
        <details>
          <summary>
            <span>
              {calledOf(reader)} {reader.name && <small>{reader.email}</small>}
            </span>
            <Badge tone={tone}>{label}</Badge>
          </summary>
          {meaning && <p className={classes.remark}>{meaning}</p>}
          {reader.text === null && <p className={classes.remark}>As written, with its merge fields:</p>}
          <div className={classes.text}>
            <strong>{reader.subject ?? message.subject}</strong>
            <p>{reader.text ?? message.body}</p>
          </div>
        </details>
        {reader.status === 'failed' && (
          <div className={classes.reason}>
            <p>{reader.reason}</p>
            {contract.rights.includes('edit') && (
              <QuietButton
                aria-label={`Write again to ${calledOf(reader)}`}
                onClick={() => write?.(again(contract, message, reader))}
              >
                Write again
              </QuietButton>
            )}
          </div>
        )}
      </li>
    );
  }

  return (
    <li className={classes.message}>
      <div>
        <h3>{title}</h3>
        <p className={classes.remark}>
          {automatic && 'Sent automatically for '}
          <span title={message.sender.email}>{sender}</span> ·{' '}
          <time dateTime={written_at}>{formatInstant(written_at, contract.time_zone)}</time>
        </p>
        {documents.map(({ document_id, name }) => (
          <p key={document_id} className={classes.remark}>
            <IconPaperclip size={13} role="img" title="Attached" /> {name}
          </p>
        ))}
      </div>
      <ul className={classes.copies} aria-label="Readers">
        {readers.map(copyOf)}
      </ul>
    </li>
  );
}
