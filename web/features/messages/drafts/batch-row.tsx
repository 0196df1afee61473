import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { Badge } from '#web/shared/ui/badge.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { describeOutcome } from './draft.ts';
import classes from './drafts.module.css';
import type { Row } from './use-batch.ts';

export interface RowWording {
  title: string;
  detail: ReactNode;
}

interface BatchRowProps extends RowWording {
  row: Row;
  hasMailServer: boolean;
  isBusy: boolean;
  /** Such as a choice of template. */
  children: ReactNode;
  onTick(isTicked: boolean): void;
  onOpen(): void;
}

function notesOn({ draft, isSent, isWaiting, problem, failure }: Row): string[] {
  if (draft.outcome || isSent) return [];
  if (draft.readers.length === 0) return ['The contract names none of our clients'];
  const ofWords = isWaiting ? [failure && `Not sent. ${failure}`, problem, draft.caution] : [];
  return [...ofWords, ...draft.readers.map(({ no_mail }) => no_mail)].flatMap((note) => note || []);
}

export function BatchRow(props: BatchRowProps): ReactNode {
  const { row, title, detail, hasMailServer, isBusy, children, onTick, onOpen } = props;
  const { draft, isWaiting, isSent, isTicked, problem } = row;
  const verb = hasMailServer ? 'Review' : 'Review and copy';
  return (
    <li className={classes.row}>
      <div>
        {hasMailServer && isWaiting && (
          <Checkbox
            aria-label={`Send: ${title}`}
            checked={isTicked}
            disabled={isBusy || problem !== null}
            onChange={({ currentTarget }) => onTick(currentTarget.checked)}
          />
        )}
      </div>
      <p>
        <strong>{title}</strong> {detail}
        {[...new Set(notesOn(row))].map((note) => (
          <span key={note} className={classes.note} data-warning>
            {note}
          </span>
        ))}
      </p>
      <div className={classes.controls}>
        {isWaiting && children}
        {isWaiting && (
          <QuietButton
            className={classes.opener}
            aria-label={`${verb}: ${title}`}
            disabled={isBusy}
            onClick={onOpen}
          >
            {verb}
          </QuietButton>
        )}
        {(draft.outcome || isSent) && (
          <Badge tone={draft.outcome?.how === 'discarded' ? 'grey' : 'green'}>
            {draft.outcome ? describeOutcome(draft.outcome) : 'Sent'}
          </Badge>
        )}
      </div>
    </li>
  );
}
