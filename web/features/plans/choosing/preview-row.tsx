import { VisuallyHidden } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { takesTerms } from '#domain/contract/schedule/terms.ts';
import { describeTiming, nameOfAnchor } from '#domain/plans/describe-timing.ts';
import type { PlanStep } from '#domain/plans/plan.ts';
import { Choice, optionsOf } from '#web/ui/choice.tsx';
import { DateInput } from '#web/ui/date-input.tsx';
import { DaysField } from '../../calculator/count-fields.tsx';
import { daysOf } from '../../calculator/typed-count.ts';
import { countsBack } from '../counts-back.ts';
import { doubtsAbout } from '../plan-basis.tsx';
import classes from '../plans.module.css';
import { RowButton } from '../row-button.tsx';
import { StepSummary } from '../step-summary.tsx';
import { onKeyDate } from '../wording.ts';
import { type TypedTerm, untouchedTerm } from './typed-terms.ts';
import type { PlanChoice } from './use-plan-choice.ts';

const WAYS = optionsOf({ days: 'Count days', date: 'On a date', omit: 'Leave out' });

interface RowProps {
  choice: PlanChoice;
  step: PlanStep;
  error: string | undefined;
}

function TermFields({ choice, step, error }: RowProps): ReactNode {
  const term = choice.termOf(step);
  const type = (changes: Partial<TypedTerm>): void => choice.setTerm(step, { ...term, ...changes });
  const usual = untouchedTerm(step).days;
  return (
    <fieldset className={classes.fields}>
      <VisuallyHidden component="legend">{step.title}</VisuallyHidden>
      <div className={classes.pair}>
        <Choice label="Due" data={WAYS} value={term.way} onChange={(way) => type({ way })} />
        {term.way === 'days' && (
          <DaysField
            description={`${countsBack(step.timing) ? 'Before' : 'After'} ${nameOfAnchor(step.timing.anchor, choice.plan.steps)}${usual && `. Usually ${usual}`}`}
            error={error}
            value={term.days}
            onChange={(days) => type({ days })}
          />
        )}
        {term.way === 'date' && (
          <DateInput
            label="Date"
            error={error}
            value={term.date}
            onChange={(event) => type({ date: event.currentTarget.value })}
          />
        )}
      </div>
    </fieldset>
  );
}

/** How a step is timed, for one that has no sentence of its own. */
function timingOf(step: PlanStep, { termOf, plan }: PlanChoice): string {
  if (!takesTerms(step)) return onKeyDate(step);
  const term = termOf(step);
  if (term.way !== 'days') return term.way === 'omit' ? 'Left out' : 'A written-in date';
  const days = daysOf({ days: term.days, back: countsBack(step.timing) }) ?? null;
  return days === null ? 'Copy this from the contract' : describeTiming({ ...step.timing, days }, plan.steps);
}

export function PreviewRow({
  choice,
  step,
  error,
  number,
}: RowProps & { number: number | undefined }): ReactNode {
  const [opened, setOpened] = useState(false);
  const { dates } = choice;
  const scheduled = choice.scheduled.find(({ id }) => id === step.id);
  // The form's blanks are always asked for. Any other step opens on request, or to show a mistake.
  const isBlank = takesTerms(step) && (step.written || step.timing.days === null);
  if (!opened && choice.problems.has(step.id)) setOpened(true);
  return (
    <li>
      <StepSummary
        number={number}
        title={step.title}
        timing={scheduled?.explanation ?? timingOf(step, choice)}
        tags={[doubtsAbout(step).length > 0 && 'Has an unconfirmed point']}
        dated={scheduled && dates ? { step: scheduled, dates } : undefined}
      >
        {takesTerms(step) && !isBlank ? (
          <RowButton
            icon={IconPencil}
            action="Change"
            of={step.title}
            aria-expanded={opened}
            onClick={() => setOpened(!opened)}
          />
        ) : (
          <span />
        )}
      </StepSummary>
      {(isBlank || opened) && <TermFields choice={choice} step={step} error={error} />}
    </li>
  );
}
