import type { CalendarDate } from '../../calendar/dates.ts';
import type { Refused } from '../../decision.ts';
import type { PlanStep } from '../../plans/plan.ts';
import type { Contract } from '../contract.ts';
import { type DateNeeded, describeNeeded } from '../dates-needed.ts';
import { meets, TIME_OF_DAY, takesTerms } from '../schedule/terms.ts';
import type { Step } from '../step.ts';
import type { PlanChoice } from './input.ts';
import { type Outcome, outcomeOf, type Plans } from './outcome.ts';

export type StepState = { due_date: CalendarDate; due_time: string | null } & Pick<
  Step,
  'title' | 'kind' | 'status'
>;

/** A step that is added, removed or changed. `before` or `after` is null where it does not exist. */
export interface StepChange {
  step_id: string;
  before: StepState | null;
  after: StepState | null;
  explanation: string | null;
  /** The step stays as it was, and `after` shows the declined change. */
  declined: boolean;
}

/** A blank on the state's form, which `terms` can fill in from the signed contract. */
interface Ask {
  step_id: string;
  title: string;
  timing: PlanStep['timing'] | null;
  /** It was left out, or applies only if something happens. A term brings it in. */
  left_out: boolean;
}

export interface PlanPreview {
  ok: true;
  changes: StepChange[];
  asks: Ask[];
  dates_needed: DateNeeded[];
}

const stateOf = (step: Step | undefined): StepState | null =>
  step
    ? {
        title: step.title,
        kind: step.kind,
        status: step.status,
        due_date: step.dueDate,
        due_time: step.dueTime,
      }
    : null;

function changesTo(contract: Contract, { steps }: Outcome, declined: boolean): StepChange[] {
  const ids = new Set([...steps, ...contract.steps].map(({ id }) => id));
  return [...ids].flatMap((step_id) => {
    const [old, step] = [contract.steps, steps].map((all) => all.find(({ id }) => id === step_id));
    const [before, after] = [stateOf(old), stateOf(step)];
    const isSame = JSON.stringify(before) === JSON.stringify(after);
    return isSame ? [] : { step_id, before, after, explanation: step?.explanation ?? null, declined };
  });
}

/** The list stays the same as blanks are filled in, so that the form's fields do not move. */
function asksOf(contract: Contract, untermed: Outcome, outcome: Outcome): Ask[] {
  const { planned, plan, timeOfDay } = untermed;
  const needed = [...untermed.needed, ...outcome.needed].map(({ id }) => id);
  const isBlank = ({ id, written }: PlanStep): boolean => written === true || needed.includes(id);
  const blanks = [...untermed.wanted, ...outcome.needed].filter((step) => takesTerms(step) && isBlank(step));
  const leftOut = planned.filter(
    ({ id, only, optional }) =>
      (optional || contract.leftOut.includes(id)) &&
      meets(only, plan) &&
      ![...contract.steps, ...untermed.wanted].some((step) => step.id === id),
  );
  const asks = [...blanks, ...leftOut]
    .filter(({ id }, index, all) => all.findIndex((step) => step.id === id) === index)
    .map(({ id, title, timing }) => ({
      step_id: id,
      title,
      timing,
      left_out: leftOut.some((step) => step.id === id),
    }));
  const time = { step_id: TIME_OF_DAY.id, title: TIME_OF_DAY.title, timing: null, left_out: false };
  return timeOfDay ? [time, ...asks] : asks;
}

/** What a change of plan would do, old and new, and which terms it needs from the signed contract. */
export function previewPlanChange(
  contract: Contract,
  choice: PlanChoice,
  plans: Plans,
): PlanPreview | Refused {
  const outcome = outcomeOf(contract, choice, plans);
  if (!outcome.ok) return outcome;
  const untermed = outcomeOf(contract, { ...choice, terms: {} }, plans);
  const taken = changesTo(contract, outcome, false).filter(
    ({ step_id }) => !choice.declined.includes(step_id),
  );
  // Keeping a step can change a new step's id, so preview both with and without the kept steps.
  const kept = choice.declined.filter((id) => contract.steps.some((step) => step.id === id));
  const offered = [[], kept]
    .map((declined) => outcomeOf(contract, { ...choice, declined }, plans))
    .flatMap((each) => (each.ok ? changesTo(contract, each, true) : []))
    .filter(({ step_id }, index, all) => all.findIndex((change) => change.step_id === step_id) === index);
  const place = ({ step_id }: StepChange): number =>
    offered.findIndex((change) => change.step_id === step_id);
  return {
    ok: true,
    changes: [...taken, ...offered.filter(({ step_id }) => choice.declined.includes(step_id))].toSorted(
      (one, other) => place(one) - place(other),
    ),
    asks: asksOf(contract, untermed.ok ? untermed : outcome, outcome),
    dates_needed: describeNeeded(outcome, { ...contract, steps: outcome.steps }),
  };
}
