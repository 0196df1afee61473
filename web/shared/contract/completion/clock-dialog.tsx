import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { formatDay } from '#domain/calendar/format.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { restOf } from '#domain/contracts/awaited.ts';
import { completionProblem, likelyDay } from '#domain/contracts/completion-day.ts';
import { offerDates } from '#domain/contracts/schedule/offers.ts';
import { isDone, UNKNOWN_DAY } from '#domain/contracts/step.ts';
import { formatStreet } from '#domain/places/address.ts';
import { describeWriteFailure, type Failure, failureOf } from '#web/shared/api/failure.ts';
import { usePauseLiveUpdates } from '#web/shared/api/live-pause.ts';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useContractQuery } from '../api.ts';
import { Changes, DateMove } from '../date-moves.tsx';
import { FinishRest } from '../finish-rest.tsx';
import { isUsable } from '../typed-dates.ts';
import { whyDayMatters } from '../wording.ts';
import classes from './clock-dialog.module.css';
import type { Completing, OpenStep } from './use-completion.ts';

/** Asks on which day a step was completed, when other dates depend on it. People often tick steps days later. */
export function ClockDialog({ task, completing }: { task: OpenStep; completing: Completing }): ReactNode {
  const { data, error, isFetching, refetch } = useContractQuery(task.contract_id, {
    refetchOnMountOrArgChange: true,
  });
  usePauseLiveUpdates();
  const today = todayAt(useNow(), task.time_zone);
  const [typed, setTyped] = useState<string>();
  const [finishes, setFinishes] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const [declined, setDeclined] = useState<string[]>([]);

  const contract = isFetching || error ? undefined : data;
  const own = data?.steps.find(({ step_id }) => step_id === task.step_id);
  const date = typed ?? (data && own ? (own.completed_on ?? likelyDay(own, data, today)) : today);
  // A future date is refused: it would make the deadlines counted from it look later than they are.
  const isAhead = isUsable(date) && date > today;
  const isWhole = isUsable(date);
  const tooEarly =
    data &&
    own &&
    isWhole &&
    completionProblem(own, date, { acceptance: data.contract_acceptance_date, today });
  const isDate = isWhole && !isAhead && !tooEarly;
  const rest = data && own?.role === 'closing' ? restOf(data) : [];
  const finished = finishes ? rest : [];
  const completed = [
    { step_id: task.step_id, status: 'Completed', completed_on: date } as const,
    ...finished.map(({ step_id }) => ({ step_id, status: 'Completed', completed_on: UNKNOWN_DAY }) as const),
  ];
  const offers = contract && isDate ? offerDates(contract, { steps: completed }, declined) : [];
  const taken = offers.filter((offer) => !offer.declined);

  async function save(): Promise<void> {
    setFailure(undefined);
    const failed = await completing.answer({
      task,
      edit: {
        version: contract?.version,
        steps: [
          ...completed,
          ...taken.map(({ step, dueDate }) => ({ step_id: step.step_id, due_date: dueDate })),
        ],
      },
      undo: [
        own?.status === 'Completed'
          ? { step_id: task.step_id, completed_on: own.completed_on ?? UNKNOWN_DAY }
          : { step_id: task.step_id, status: own?.status ?? task.status },
        ...finished.map(({ step_id, status }) => ({ step_id, status })),
        ...taken.map(({ step: { step_id, due_date } }) => ({ step_id, due_date })),
      ],
    });
    setFailure(failed);
    // After a conflict, reloads the contract, so that the next attempt uses and shows the current dates.
    if (failed?.status === 409) refetch();
  }

  return (
    <Dialog
      title="When did this happen?"
      onClose={completing.skip}
      dismiss="Leave it open"
      problem={failure && describeWriteFailure(failure)}
      buttons={
        <Button disabled={!contract || !isDate} loading={completing.saving.length > 0} onClick={save}>
          {isDate ? `It happened on ${formatDay(date)}` : 'Enter the day'}
        </Button>
      }
    >
      <p>
        “{task.title}” at {formatStreet(task)} {task.due_date < today ? 'was' : 'is'} due on{' '}
        {formatDay(task.due_date)}. {own && whyDayMatters(own)}
      </p>
      {own && isDone(own) && <Notice kind="warning">It has meanwhile been marked {own.status}.</Notice>}
      <DateInput
        label="Completion date"
        value={date}
        max={today}
        error={isAhead ? 'That day has not come yet' : tooEarly}
        onChange={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <FinishRest rest={rest} checked={finishes} onChange={setFinishes} />
      {error && !isFetching && <LoadFailure message={failureOf(error).message} retry={refetch} />}
      {contract && offers.length > 0 && (
        <div className={classes.offers}>
          <h3>Move these dates too?</h3>
          <Changes>
            {offers.map(({ step, dueDate, ...offer }) => (
              <DateMove
                key={step.step_id}
                step={step}
                after={dueDate}
                {...offer}
                dates={{ acceptance: contract.contract_acceptance_date, closing: contract.closing_date }}
                onChoose={(moves) =>
                  setDeclined(
                    moves ? declined.filter((id) => id !== step.step_id) : [...declined, step.step_id],
                  )
                }
              />
            ))}
          </Changes>
        </div>
      )}
    </Dialog>
  );
}
