import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { MessageFailure } from '#command-api/messages/written/schemas.ts';
import { listed } from '#domain/history/change-wording.ts';
import { formatStreet } from '#domain/places/address.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { tabPath } from '#web/shared/contract/paths.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { NoticeLine } from '#web/shared/ui/notice-line.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useDismissFailureMutation, useMessageFailuresQuery } from '../api.ts';
import { calledOf } from '../preview/problems.ts';
import classes from './sent.module.css';
import { DELAY_POLLING } from './status.ts';

const SHOWN = 3;

type Copies = [MessageFailure, ...MessageFailure[]];

function byMessage(failures: readonly MessageFailure[]): Copies[] {
  const groups = new Map<string, Copies>();
  for (const failure of failures) {
    const key = `${failure.message_id} ${failure.status}`;
    const group = groups.get(key);
    if (group) group.push(failure);
    else groups.set(key, [failure]);
  }
  return [...groups.values()];
}

function Line({ copies, namesFile }: { copies: Copies; namesFile: boolean }): ReactNode {
  const [dismiss, { error, isLoading }] = useDismissFailureMutation();
  const [first] = copies;
  const { contract_id, message_id, title, status, reason, former_sender } = first;
  const where = namesFile && !title.includes(first.address) ? ` (${formatStreet(first)})` : '';
  const to = listed(copies.map(calledOf));
  const hasOneReason = copies.every((each) => each.reason === reason);
  return (
    <>
      <NoticeLine
        action={
          status === 'failed' && (
            <QuietButton
              aria-label={`Dismiss: ${title}`}
              loading={isLoading}
              onClick={() => dismiss({ body: { contract_id, message_id }, key: newId() })}
            >
              Dismiss
            </QuietButton>
          )
        }
      >
        {former_sender ? `${former_sender}'s` : 'Your'} message “
        <Link to={tabPath(first, 'messages')}>{title}</Link>”{where}{' '}
        {status === 'failed'
          ? `was not delivered to ${to}. ${hasOneReason ? reason : ''}`
          : `has not gone to ${to} yet. We keep trying.`}
      </NoticeLine>
      {error && <Notice kind="error">{failureOf(error).message}</Notice>}
    </>
  );
}

/** The user's own messages that failed or are delayed: on one contract, or on all. */
export function Failures({ contractId }: { contractId?: string }): ReactNode {
  const { data = [] } = useMessageFailuresQuery(undefined, {
    ...DELAY_POLLING,
    refetchOnMountOrArgChange: true,
  });
  const [showsAll, setShowsAll] = useState(false);
  const groups = byMessage(data.filter(({ contract_id }) => !contractId || contract_id === contractId));
  if (groups.length === 0) return null;
  return (
    <section className={`${classes.failures} no-print`} aria-label="Messages not delivered">
      {(showsAll ? groups : groups.slice(0, SHOWN)).map((copies) => (
        <Line key={`${copies[0].message_id} ${copies[0].status}`} copies={copies} namesFile={!contractId} />
      ))}
      {!showsAll && groups.length > SHOWN && (
        <QuietButton onClick={() => setShowsAll(true)}>Show {groups.length - SHOWN} more</QuietButton>
      )}
    </section>
  );
}
