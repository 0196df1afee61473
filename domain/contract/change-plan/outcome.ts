import { type Refused, refuseField } from '../../decision.ts';
import { refuseSteps } from '../../plans/check-steps.ts';
import { anchorStep } from '../../plans/dependencies.ts';
import type { Plan, PlanStep, VersionedPlan } from '../../plans/plan.ts';
import { planIn } from '../../plans/suggested-plan.ts';
import {
  type Blanks,
  type ChosenPlan,
  type Contract,
  closingDateOf,
  type NeededStep,
  type TimeOfDay,
} from '../contract.ts';
import { refuseOutOfRange } from '../schedule/key-dates.ts';
import { recount } from '../schedule/recount.ts';
import { scheduleSteps } from '../schedule/schedule-plan.ts';
import {
  problemsWithTerms,
  refuseTerms,
  TIME_OF_DAY,
  takesTerms,
  termFor,
  timedSteps,
  timeOfDayOf,
} from '../schedule/terms.ts';
import { stepsWith } from '../schedule/timeline.ts';
import { isDone, isDueAtClosing, MAX_STEPS, type Step } from '../step.ts';
import { hasWork, withContractIds } from './counterparts.ts';
import type { PlanChoice } from './input.ts';
import { type Change, retired, sortOut } from './sort-out.ts';

export interface Plans {
  /** The contract's own, retired or not. */
  former: VersionedPlan;
  /** The one that the choice names, if the agent has it. */
  named: VersionedPlan | undefined;
}

/** A contract's plan and steps as a change would leave them. `leftOut` holds only what this change leaves out. */
export interface Outcome extends Blanks {
  ok: true;
  plan: ChosenPlan;
  steps: Step[];
  /** What was dated, or found to need a date. */
  wanted: NeededStep[];
  /** The plan's steps, under the contract's ids. */
  planned: readonly PlanStep[];
}

function chosenPlan({ plan, property }: Contract, choice: PlanChoice, target: VersionedPlan): ChosenPlan {
  const { id, name, version } = target;
  return {
    ...(id === plan.id ? plan : { id, name, ...(version && { version }) }),
    financing: choice.financing === undefined ? plan.financing : choice.financing,
    hoa: choice.hoa ?? plan.hoa,
    ...(choice.plan && { checkedFor: property.state }),
  };
}

function changeOf(
  contract: Contract,
  choice: PlanChoice,
  target: Plan,
  former: Plan,
  switches: ChosenPlan,
): Change {
  const { state } = contract.property;
  const isNew = target.id !== contract.plan.id;
  const own = planIn(target, state);
  const plan = withContractIds(own, contract, isNew, choice.declined);
  // A term may name a step by the id that the plan gives it.
  const terms = Object.entries(choice.terms ?? {}).map(([id, term]) => {
    const renamed = isNew && plan[own.steps.findIndex((step) => step.id === id)];
    return [renamed ? renamed.id : id, term];
  });
  const isCheck = choice.plan !== undefined && contract.plan.checkedFor !== state;
  return {
    contract,
    scope: isNew ? 'replace' : isCheck ? 'check' : 'named',
    plan,
    former: withContractIds(planIn(former, contract.plan.checkedFor ?? state), contract, false),
    switches,
    terms: Object.fromEntries(terms),
    declined: choice.declined,
  };
}

function timeOfDayAfter({ contract, scope, plan, terms }: Change): TimeOfDay | null {
  const { timeOfDay } = contract;
  const governed = scope === 'named' ? (timeOfDay?.stepIds ?? []) : timedSteps(plan);
  return timeOfDayOf(governed, terms, timeOfDay?.time);
}

/** Open steps take a cut-off that a term or a newly entered Time of Day Deadline gives them. */
function withCutOff(step: Step, { contract, terms, declined }: Change, timeOfDay: TimeOfDay | null): Step {
  if (isDone(step) || declined.includes(step.id)) return step;
  const earlier = contract.timeOfDay?.time ?? null;
  const follows = timeOfDay?.stepIds.includes(step.id) && (step.dueTime === null || step.dueTime === earlier);
  const general =
    follows && timeOfDay?.time !== contract.timeOfDay?.time ? (timeOfDay?.time ?? null) : step.dueTime;
  return { ...step, dueTime: termFor(terms, step.id).due_time ?? general };
}

/** Moves what is counted from a date that moved. A step whose start has gone keeps its date, as a set one. */
function followed(steps: Step[], { contract, declined }: Change, coming: readonly NeededStep[] = []): Step[] {
  const closing = steps.find(({ role }) => role === 'closing')?.dueDate;
  const whole = steps.map((step): Step => {
    if (step.role === 'with-closing' && closing) return { ...step, dueDate: closing };
    const { timing } = step;
    if (!timing || typeof timing.anchor !== 'object' || anchorStep(timing.anchor, [...steps, ...coming]))
      return step;
    return { ...step, timing: null, rule: timing.rule, pinned: true, explanation: null };
  });
  if (coming.length > 0) return whole;
  return recount(contract, { ...contract, steps: whole }, declined)
    .filter((offer) => !offer.declined)
    .reduce(
      (all, { stepId, after, explanation }) =>
        stepsWith(all, stepId, { dueDate: after, explanation, dateCause: 'plan' }),
      whole,
    );
}

/** Puts each of `others` before the first step that is due later. */
function placedByDate(steps: readonly Step[], others: readonly Step[]): Step[] {
  return others.reduce<Step[]>(
    (all, step) => {
      const later = all.findIndex(
        (each) =>
          each.role !== 'acceptance' &&
          (each.dueDate > step.dueDate ||
            (each.dueDate === step.dueDate && isDueAtClosing(each) && !isDueAtClosing(step))),
      );
      return all.toSpliced(later < 0 ? all.length : later, 0, step);
    },
    [...steps],
  );
}

function inOrder(steps: readonly Step[], { contract, scope, plan }: Change): Step[] {
  const order = scope === 'replace' ? plan : contract.steps;
  const placed = order.flatMap(({ id }) => steps.find((step) => step.id === id) ?? []);
  return placedByDate(
    placed,
    steps.filter((step) => !placed.includes(step)),
  );
}

/** A step that is dated anew keeps the work on it, and who may see it. */
function withWork(step: Step, contract: Contract): Step {
  const old = contract.steps.find(({ id }) => id === step.id);
  if (!old) return step;
  const { status, completedOn, comments, internalNote, audience, document } = old;
  return { ...step, status, completedOn, comments, internalNote, audience, document };
}

/** Changes a contract's plan, financing or HOA, and takes what the signed contract says. What is done stays as it is. */
export function outcomeOf(
  contract: Contract,
  choice: PlanChoice,
  { former, named }: Plans,
): Outcome | Refused {
  const target = choice.plan === undefined || choice.plan === former.id ? former : named;
  if (!target) return refuseField('plan', 'There is no such plan');
  const plan = chosenPlan(contract, choice, target);
  const change = changeOf(contract, choice, target, former, plan);
  const { terms } = change;
  const timeOfDay = timeOfDayAfter(change);

  const { wanted, ...sorted } = sortOut(change);
  const timed = sorted.standing.map((step) => withCutOff(step, change, timeOfDay));
  const isWhole = wanted.every(({ id }) => !contract.steps.some((step) => step.id === id));
  const standing = followed(timed, change, isWhole ? [] : wanted);
  const dates = { acceptance: contract.acceptanceDate, closing: closingDateOf(contract) };
  const schedule = scheduleSteps(wanted, standing, { ...dates, terms, fit: true }, timeOfDay);

  const open = [...wanted, ...standing.filter((step) => !isDone(step) && !choice.declined.includes(step.id))];
  const ids = [...open.filter(takesTerms).map(({ id }) => id), ...(timeOfDay ? [TIME_OF_DAY.id] : [])];
  const refused = refuseTerms(new Map([...schedule.problems, ...problemsWithTerms(terms, ids)]));
  if (refused) return refused;

  const undated = contract.steps.filter(
    ({ id }) => wanted.some((step) => step.id === id) && !schedule.steps.some((step) => step.id === id),
  );
  const kept = undated.flatMap((step) => {
    const isNeeded = schedule.needed.some(({ id }) => id === step.id);
    return isNeeded && hasWork(step, contract) ? step : retired(step, contract);
  });
  const dated = schedule.steps.map((step) => withWork(step, contract));
  const steps = inOrder(followed([...standing, ...kept, ...dated], change), change);
  const needed = schedule.needed.filter(({ id }) => !kept.some((step) => step.id === id));
  if (steps.length + needed.length > MAX_STEPS)
    return refuseField('plan', `There can be at most ${MAX_STEPS} steps`);
  const outcome = { plan, steps, needed, leftOut: schedule.leftOut, timeOfDay, wanted, planned: change.plan };
  return refuseSteps(steps) ?? refuseOutOfRange(steps, 'terms') ?? { ok: true, ...outcome };
}
