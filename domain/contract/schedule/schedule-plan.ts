import type { CalendarDate } from '../../calendar/dates.ts';
import { deadline } from '../../deadlines/deadline.ts';
import { directionProblem, RULES } from '../../deadlines/rules.ts';
import { anchorStep, inCountingOrder } from '../../plans/dependencies.ts';
import type { Condition, Financing, Plan, PlanStep } from '../../plans/plan.ts';
import { isDueAtClosing, type Step, UNSTARTED } from '../step.ts';
import type { KeyDates } from './key-dates.ts';
import { countFrom, type Timeline, withStep } from './timeline.ts';

/** What one contract says about a step of its plan: other days, a date, or that the step does not apply. */
export interface Term {
  days?: number | undefined;
  due_date?: CalendarDate | undefined;
  omit?: boolean | undefined;
}

export interface Deal extends KeyDates {
  financing?: Financing | null | undefined;
  hoa?: boolean | undefined;
  /** By step id. */
  terms?: Readonly<Record<string, Term>> | undefined;
}

export interface Schedule {
  /** Those that could be dated, in the plan's order. */
  steps: Step[];
  /** By step id: what must be filled in or mended before the contract can be made. */
  problems: Map<string, string>;
}

function meets(
  condition: Condition | undefined,
  { financing, hoa }: Pick<Deal, 'financing' | 'hoa'>,
): boolean {
  if (condition === 'hoa') return hoa === true;
  if (condition === 'not-cash') return financing !== 'cash';
  return condition === undefined || condition === financing;
}

/** The steps of a plan that a deal's financing and HOA switch on. */
export function stepsFor(plan: Plan, deal: Pick<Deal, 'financing' | 'hoa'>): PlanStep[] {
  return plan.steps.filter(({ only }) => meets(only, deal));
}

/** Whether a contract may give the step other days or leave it out. */
export function takesTerms(step: Pick<PlanStep, 'role'>): boolean {
  return step.role !== 'acceptance' && !isDueAtClosing(step);
}

function unscheduled(
  { id, role, title, meaning, responsible, kind, audience, document }: PlanStep,
  { acceptance }: KeyDates,
): Step {
  const progress = role === 'acceptance' ? ({ status: 'Completed', completedOn: acceptance } as const) : {};
  const date = {
    timing: null,
    dueDate: acceptance,
    dueTime: null,
    dateCause: 'plan',
    pinned: false,
    explanation: null,
  } as const;
  return {
    id,
    role,
    title,
    meaning,
    responsible,
    kind,
    audience,
    document,
    ...date,
    ...UNSTARTED,
    ...progress,
  };
}

/** A date from the contract itself still goes through its rule, which may move it off a closed day. */
function writtenIn({ timing }: PlanStep, date: CalendarDate, name: string): Partial<Step> {
  const checked = deadline(timing.rule, date, 0, name);
  return {
    dueDate: checked.date,
    dueTime: checked.time,
    explanation: checked.date === date ? null : checked.explanation,
  };
}

/** The steps of a new contract, with their dates. */
export function schedulePlan(plan: Plan, deal: Deal): Schedule {
  const termOf = (step: PlanStep): Term =>
    (takesTerms(step) && deal.terms && Object.hasOwn(deal.terms, step.id) && deal.terms[step.id]) || {};
  const chosen = stepsFor(plan, deal).filter((step) => !termOf(step).omit);
  const problems = new Map<string, string>();
  const undated = new Set<string>();
  let timeline: Timeline = {
    acceptanceDate: deal.acceptance,
    steps: chosen.map((step) => unscheduled(step, deal)),
  };

  /** The step's date, or a sentence on why it has none, or nothing while it waits for another step's. */
  function dateOf(step: PlanStep): Partial<Step> | string | undefined {
    const { anchor, rule } = step.timing;
    const { days = step.timing.days, due_date: written } = termOf(step);
    if (step.role === 'closing')
      return { timing: { anchor, rule, days: 0 }, ...writtenIn(step, deal.closing, 'closing') };
    if (written)
      return { ...writtenIn(step, written, 'the written-in deadline'), dateCause: 'hand', pinned: true };
    if (days === null) return `Enter the days or the date for "${step.title}", or leave it out`;
    const parent = anchorStep(anchor, chosen);
    if (typeof anchor === 'object' && !parent)
      return `"${step.title}" is counted from a step that is left out. Give it a date, or leave it out too`;
    const timing = { anchor, days, rule };
    const problem = directionProblem(rule, days);
    if (problem || (parent && undated.has(parent.id))) return problem;
    if (!takesTerms(step))
      return {
        timing,
        dueDate: timeline.steps.find(({ id }) => id === parent?.id)?.dueDate ?? deal.acceptance,
      };
    const { date, explanation } = countFrom(timing, timeline);
    return { timing, dueDate: date, dueTime: RULES[rule].endsAt ?? null, explanation };
  }

  for (const step of inCountingOrder(chosen)) {
    const date = dateOf(step);
    if (typeof date === 'object') timeline = withStep(timeline, step.id, date);
    else undated.add(step.id);
    if (typeof date === 'string') problems.set(step.id, date);
  }
  return { steps: timeline.steps.filter(({ id }) => !undated.has(id)), problems };
}
