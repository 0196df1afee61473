import { anchorStep, inCountingOrder } from '../../plans/dependencies.ts';
import type { Anchor, Plan } from '../../plans/plan.ts';
import type { Blanks, NeededStep, TimeOfDay } from '../contract.ts';
import { isDueAtClosing, type Step } from '../step.ts';
import { type Deal, type Placement, placeStep } from './place-step.ts';
import {
  problemsWithTerms,
  stepsFor,
  TIME_OF_DAY,
  takesTerms,
  termFor,
  timedSteps,
  timeOfDayOf,
} from './terms.ts';

export interface Schedule extends Blanks {
  /** Those that could be dated, in the plan's order. */
  steps: Step[];
  /** By step id: what must be fixed before these terms can be saved. */
  problems: Map<string, string>;
}

/** Dates some steps of a plan, beside the `existing` ones that a contract has already. */
export function scheduleSteps(
  wanted: readonly NeededStep[],
  existing: readonly Step[],
  deal: Deal,
  timeOfDay: TimeOfDay | null,
): Schedule {
  const all = [...existing, ...wanted];
  const placements = new Map<string, Placement>(existing.map((step) => [step.id, { dated: step }]));
  const timeline = { acceptanceDate: deal.acceptance, steps: [...existing] };
  const placementOf = (anchor: Anchor): Placement | undefined =>
    placements.get(anchorStep(anchor, all)?.id ?? '');

  // The closing comes first, since its rule may move the end of the escrow.
  for (const { id } of inCountingOrder([...all.filter(isDueAtClosing), ...all])) {
    const step = wanted.find((each) => each.id === id);
    if (!step) continue;
    const placement = placeStep(step, { deal, timeOfDay, timeline, placementOf });
    placements.set(id, placement);
    if (placement.dated) timeline.steps.push(placement.dated);
  }

  const placed = wanted.map(({ id }) => ({ id, ...placements.get(id) }));
  return {
    steps: placed.flatMap(({ dated }) => dated ?? []),
    needed: placed.flatMap(({ needed }) => needed ?? []),
    leftOut: placed.filter(({ id }) => termFor(deal.terms, id).omit).map(({ id }) => id),
    timeOfDay,
    problems: new Map(placed.flatMap(({ id, problem }) => (problem ? [[id, problem] as const] : []))),
  };
}

export function schedulePlan(plan: Plan, deal: Deal): Schedule {
  const wanted = stepsFor(plan, deal);
  const schedule = scheduleSteps(wanted, [], deal, timeOfDayOf(timedSteps(plan.steps), deal.terms));
  // Omitting a step that does not apply is harmless. Any other term for it would be lost, so is refused.
  const open = plan.steps.filter(
    (step) => takesTerms(step) && (wanted.includes(step) || termFor(deal.terms, step.id).omit),
  );
  const ids = [...open.map(({ id }) => id), ...(schedule.timeOfDay ? [TIME_OF_DAY.id] : [])];
  return { ...schedule, problems: new Map([...schedule.problems, ...problemsWithTerms(deal.terms, ids)]) };
}
