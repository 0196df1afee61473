// A step's inputs. Edit Workflow shows them for every step, and the Timeline for the one that is being changed.
import { Button, NativeSelect, Textarea } from '@mantine/core';
import { IconLock } from '@tabler/icons-react';
import type { ChangeEvent, ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { likelyDay } from '#domain/contracts/completion-day.ts';
import type { StepField } from '#domain/contracts/fields.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { asksDay } from '#domain/contracts/schedule/timeline.ts';
import { isDone, isDoneOnUnknownDay, STEP_STATUSES, UNKNOWN_DAY } from '#domain/contracts/step.ts';
import { audienceLabel } from '#web/shared/contract/plan-wording.ts';
import { StepWarnings } from '#web/shared/contract/step-warnings.tsx';
import { isUsable, keyDatesOf } from '#web/shared/contract/typed-dates.ts';
import { ifStillToCome } from '#web/shared/contract/wording.ts';
import { DateInput } from '#web/shared/ui/date-input.tsx';
import { useField } from '#web/shared/ui/use-field.ts';
import { CompletionQuestion } from './completion-question.tsx';
import { CorrectionNotice, useCorrectedTerms } from './correction-notice.tsx';
import { FinishOffer } from './finish-offer.tsx';
import classes from './step-fields.module.css';
import { stepKey, stepLabel, type Values } from './values.ts';

const STATUS_OPTIONS = [{ value: '', label: 'Select Status', disabled: true }, ...STEP_STATUSES];

export interface StepProps {
  contract: ContractRecord;
  step: StepRecord;
}

interface FieldProps extends StepProps {
  /** Left out where a table's heading names the input. */
  label?: string;
}

/** The step with the status and the dates that the form holds. */
export function useTypedStep(step: StepRecord): StepRecord {
  const [status, dueDate] = useWatch<Values>({ name: [stepKey(step, 'status'), stepKey(step, 'due_date')] });
  return {
    ...step,
    status: STEP_STATUSES.find((each) => each === status) ?? step.status,
    due_date: dueDate || step.due_date,
  };
}

/** The name of a step's input. The acceptance step's date is the contract's own. */
export const inputKey = (step: StepRecord, field: StepField): string =>
  step.role === 'acceptance' && field === 'due_date' ? 'contract_acceptance_date' : stepKey(step, field);

export function DueDateField({ step, label }: Omit<FieldProps, 'contract'>): ReactNode {
  const field = useField();
  const key = inputKey(step, 'due_date');
  const [date = '', acceptance, closing] = useWatch<Values>({
    name: [key, 'contract_acceptance_date', 'closing_date'],
  });
  const dates = keyDatesOf(acceptance, closing);
  const open = !isDone(useTypedStep(step));
  const labels = { label, 'aria-label': stepLabel(step, 'due_date') };

  if (step.role === 'with-closing')
    return <DateInput {...labels} description="Follows the closing date" value={date} readOnly />;
  return (
    <>
      <DateInput
        {...labels}
        description={
          (step.role === 'closing' || step.role === 'acceptance') && `This is the ${step.role} date`
        }
        {...field(key)}
      />
      {open && dates && isUsable(date) && <StepWarnings step={step} date={date} dates={dates} />}
    </>
  );
}

/** How the form takes the day on which a step was completed: not at all, on request, in an input, or as a question. */
export function useDayEntry({ contract, step }: StepProps): 'none' | 'unknown' | 'input' | 'question' {
  const [status, completedOn] = useWatch<Values>({
    name: [stepKey(step, 'status'), stepKey(step, 'completed_on')],
  });
  // The acceptance step has no completion date of its own: it uses the acceptance date.
  if (status !== 'Completed' || step.role === 'acceptance') return 'none';
  if (completedOn === UNKNOWN_DAY) return 'unknown';
  return mustAsk({ contract, step }) ? 'question' : 'input';
}

const mustAsk = ({ contract, step }: StepProps): boolean =>
  step.status !== 'Completed' && asksDay({ ...step, id: step.step_id }, contract.steps);

export function StatusField({
  contract,
  step,
  label,
  today,
}: FieldProps & { today: CalendarDate }): ReactNode {
  const field = useField();
  const { setValue } = useFormContext<Values>();
  const dayKey = stepKey(step, 'completed_on');
  const completedOn = useWatch<Values>({ name: dayKey });
  const dayEntry = useDayEntry({ contract, step });
  const isDayUnknown = isDoneOnUnknownDay(step);

  function firstDay(): string {
    if (step.role === 'acceptance') return UNKNOWN_DAY;
    if (isDayUnknown) return '';
    if (step.role === 'closing') return likelyDay(step, contract, today);
    return mustAsk({ contract, step }) ? '' : today;
  }

  function dateCompletion({ target }: ChangeEvent<HTMLSelectElement>): void {
    setValue(dayKey, step.completed_on ?? (target.value === 'Completed' ? firstDay() : ''));
  }

  return (
    <>
      <NativeSelect
        label={label}
        aria-label={stepLabel(step, 'status')}
        data={STATUS_OPTIONS}
        {...field(stepKey(step, 'status'), { onChange: dateCompletion })}
      />
      {dayEntry === 'unknown' && (
        <Button
          variant="subtle"
          size="compact-sm"
          aria-label={`Add a day for step ${step.step}`}
          onClick={() => setValue(dayKey, '')}
        >
          Add a day
        </Button>
      )}
      {dayEntry === 'input' && (
        <DateInput
          className={classes.completion}
          label="Completion date"
          description={ifStillToCome(completedOn, today) || (isDayUnknown && 'Blank if not known')}
          aria-label={stepLabel(step, 'completed_on')}
          {...field(dayKey)}
        />
      )}
    </>
  );
}

export function CommentsField({ contract, step, label }: FieldProps): ReactNode {
  return (
    <Textarea
      label={label}
      aria-label={stepLabel(step, 'comments')}
      description={
        step.audience !== 'everyone' && `Not for everyone: ${audienceLabel(step.audience, contract.side)}`
      }
      rows={1}
      {...useField()(stepKey(step, 'comments'))}
    />
  );
}

export function NoteField({ step, label }: Omit<FieldProps, 'contract'>): ReactNode {
  return (
    <Textarea
      label={label}
      rightSection={<IconLock size={14} aria-hidden />}
      aria-label={stepLabel(step, 'internal_note')}
      rows={1}
      {...useField()(stepKey(step, 'internal_note'))}
    />
  );
}

export const commentsLabel = ({ audience }: StepRecord): string =>
  audience === 'everyone' ? 'Comments (everyone on the contract sees these)' : 'Comments';

export const NOTE_LABEL = 'Internal note (only your team sees this)';

function ClosingCorrection({ contract }: Pick<StepProps, 'contract'>): ReactNode {
  const terms = useCorrectedTerms(contract);
  return terms && <CorrectionNotice base={contract} terms={terms} />;
}

/** What a change to a step makes us ask or point out. Often nothing. */
export function StepQuestions({ contract, step, today }: StepProps & { today: CalendarDate }): ReactNode {
  const dayEntry = useDayEntry({ contract, step });
  const isClosing = step.role === 'closing';
  return (
    <>
      {dayEntry === 'question' && <CompletionQuestion step={step} today={today} />}
      {isClosing && dayEntry !== 'none' && !contract.cancellation && <FinishOffer contract={contract} />}
      {isClosing && <ClosingCorrection contract={contract} />}
    </>
  );
}
