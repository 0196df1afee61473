import { type Refused, refuseField } from '../../decision.ts';
import { refuseSteps } from '../../plans/check-steps.ts';
import { RULES } from '../../plans/deadlines/rules.ts';
import { inCountingOrder } from '../../plans/dependencies.ts';
import { sameJson } from '../../same-json.ts';
import { closingDateOf } from '../contract.ts';
import { refuseOutOfRange } from '../schedule/key-dates.ts';
import { inOrderOf, type Offer, offerFor } from '../schedule/recount.ts';
import { takesTerms } from '../schedule/terms.ts';
import { countFrom, type Timeline, withStep } from '../schedule/timeline.ts';
import { isDueAtClosing, type Step, UNSTARTED } from '../step.ts';
import type { StepDefinition, StepsInput } from './input.ts';

export interface RevisedSteps {
  ok: true;
  /** The contract's steps as saving would leave them. */
  steps: Step[];
  /** The dates that move only because another did. */
  offers: Offer[];
}

/** Builds a step from its definition. A counted step's date is worked out later. */
function define(
  before: Timeline,
  { step_id: id, due_date, due_time, role, timing, audience, ...description }: StepDefinition,
): Step {
  const old = before.steps.find((step) => step.id === id);
  const firstDate = isDueAtClosing({ role }) ? closingDateOf(before) : before.acceptanceDate;
  const step: Step = {
    ...(old ?? {
      id,
      role,
      dueDate: firstDate,
      dueTime: null,
      dateCause: 'plan',
      pinned: false,
      explanation: null,
      ...UNSTARTED,
    }),
    ...description,
    audience: audience ?? old?.audience ?? 'team',
    timing,
    ...(!timing && old?.timing && { rule: old.timing.rule }),
  };
  if (due_time !== undefined) step.dueTime = due_time;
  else if (timing && timing.rule !== old?.timing?.rule) step.dueTime = RULES[timing.rule].endsAt ?? null;
  const dueDate = due_date ?? step.dueDate;
  const isAsItWas = old?.timing === null && dueDate === old.dueDate;
  return timing || isAsItWas
    ? step
    : { ...step, dueDate, dateCause: 'hand', pinned: true, explanation: null };
}

/** Adds, renames, reorders, retimes and removes a contract's steps. A step with new timing is counted anew. */
export function previewSteps(
  before: Timeline,
  { steps, declined }: Pick<StepsInput, 'steps' | 'declined'>,
): RevisedSteps | Refused {
  const oldStep = (id: string): Step | undefined => before.steps.find((step) => step.id === id);
  const undated = steps.findIndex((step) => !step.timing && !step.due_date && !oldStep(step.step_id));
  if (undated >= 0) return refuseField(`steps.${undated}.due_date`, 'A step needs a date, or days to count');
  let after: Timeline = {
    acceptanceDate: before.acceptanceDate,
    steps: steps.map((step) => define(before, step)),
  };
  const refused = refuseSteps(after.steps);
  if (refused) return refused;

  const offers: Offer[] = [];
  for (const step of inCountingOrder(after.steps)) {
    if (step.timing && takesTerms(step) && !sameJson(step.timing, oldStep(step.id)?.timing)) {
      const { date, explanation } = countFrom(step.timing, after);
      after = withStep(after, step.id, { dueDate: date, explanation, dateCause: 'plan', pinned: false });
      continue;
    }
    const offer = offerFor(step, before, after, declined);
    if (offer) offers.push(offer);
    if (offer && !offer.declined)
      after = withStep(after, step.id, {
        dueDate: offer.after,
        explanation: offer.explanation,
        dateCause: 'plan',
      });
  }
  return (
    refuseOutOfRange(after.steps, 'steps') ?? {
      ok: true,
      steps: after.steps,
      offers: inOrderOf(after, offers),
    }
  );
}
