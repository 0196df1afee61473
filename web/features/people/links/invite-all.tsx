import { Button } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';
import type { LinkState } from '#command-api/people/links/schemas.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { type Failure, failureOf, isUnconfirmed } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useContractRemindersQuery } from '../api.ts';
import classes from '../people.module.css';
import { nameOf } from '../wording.ts';
import { useLinkActionMutation } from './api.ts';
import { Invited } from './invited.tsx';

/** A revoked link is left alone: someone ended it on purpose. */
const isUninvited = ({ status, invitation }: LinkState): boolean =>
  status === 'none' || (status === 'active' && !invitation);

const describeFailure = (failure: Failure): string =>
  isUnconfirmed(failure)
    ? 'The server did not confirm this invitation. It is safe to try again.'
    : failure.message;

const REFUSING = ['not-me', 'stopped', 'unsubscribed'];

/** Mails their link to everyone who has not been invited yet, and names them first. */
export function InviteAll({
  contract,
  links,
}: {
  contract: ContractRecord;
  links: readonly LinkState[];
}): ReactNode {
  const { contract_id, contract_status, people } = contract;
  const [send] = useLinkActionMutation();
  const recipients = useContractRemindersQuery(contract_id).currentData?.recipients ?? [];
  const [isSending, setSending] = useState(false);
  const [outcome, setOutcome] = useState<{ sent: string[]; problems: string[] }>();
  /** An idempotency key for each person and address, so that pressing again mails nobody twice. */
  const keys = useRef(new Map<string, string>());

  const refuses = ({ email }: PersonRecord): boolean =>
    recipients.some((each) => each.email === email && (each.shut_out || REFUSING.includes(each.status)));
  const waiting = people.filter(
    (person) =>
      contract_status === 'Pending' &&
      person.email &&
      !refuses(person) &&
      !outcome?.sent.includes(person.email) &&
      links.some((link) => link.person_id === person.person_id && isUninvited(link)),
  );

  async function invite(): Promise<void> {
    setSending(true);
    const [sent, problems]: [string[], string[]] = [[], []];
    for (const person of waiting) {
      const { person_id, email } = person;
      const key = keys.current.get(`${person_id} ${email}`) ?? newId();
      keys.current.set(`${person_id} ${email}`, key);
      const { error } = await send({ action: 'invite', body: { contract_id, person_id }, key });
      if (error) problems.push(`${nameOf(person)}: ${describeFailure(failureOf(error))}`);
      else if (email) sent.push(email);
    }
    setOutcome({ sent, problems });
    setSending(false);
  }

  if (waiting.length === 0 && !outcome && !isSending) return null;
  return (
    <div className={`${classes.invitations} no-print`}>
      {(waiting.length > 0 || isSending) && (
        <div className={classes.bar}>
          <p>
            Each gets a message from you with a private link that needs no account:{' '}
            {waiting.map(nameOf).join(', ')}.
          </p>
          <Button leftSection={<IconSend size={14} aria-hidden />} loading={isSending} onClick={invite}>
            Invite {waiting.length === 1 ? '1 person' : `${waiting.length} people`}
          </Button>
        </div>
      )}
      {outcome && outcome.sent.length > 0 && <Invited to={outcome.sent} />}
      {outcome?.problems.map((problem) => (
        <Notice key={problem} kind="error">
          {problem}
        </Notice>
      ))}
    </div>
  );
}
