import type { CalendarDate } from '../../calendar/dates.ts';
import type { Refused } from '../../decision.ts';
import { parentOf } from '../../plans/dependencies.ts';
import type { Condition, Financing, PlanStep } from '../../plans/plan.ts';
import type { TimeOfDay } from '../contract.ts';
import { isDueAtClosing } from '../step.ts';

/** What one contract says about a step of its plan: other days, a date, a cut-off, or that the step does not apply. */
export interface Term {
  days?: number | undefined;
  due_date?: CalendarDate | undefined;
  due_time?: string | undefined;
  omit?: boolean | undefined;
}

/** By step id. */
export type Terms = Readonly<Record<string, Term>>;

export interface Switches {
  financing?: Financing | null | undefined;
  hoa?: boolean | undefined;
}

/** The Time of Day Deadline is requested, and answered in `terms`, like a step's date. */
export const TIME_OF_DAY = { id: 'time-of-day', title: 'Time of Day Deadline' };

export function meets(condition: Condition | undefined, { financing, hoa }: Switches): boolean {
  switch (condition) {
    case undefined:
      return true;
    case 'hoa':
      return hoa === true;
    case 'cash':
      return financing === 'cash';
    case 'not-cash':
      return financing !== 'cash';
    case 'loan':
      return Boolean(financing) && financing !== 'cash';
    case 'conventional':
      return !financing || financing === 'loan';
  }
}

/** The steps of a plan that a deal's financing and HOA switch on. */
export function stepsFor(plan: { steps: readonly PlanStep[] }, deal: Switches): PlanStep[] {
  return plan.steps.filter(({ only }) => meets(only, deal));
}

/** Whether a step is left out until it, or a step that it is counted from, gets a term. */
export function isOptional(step: PlanStep, steps: readonly PlanStep[]): boolean {
  const parent = parentOf(step, steps);
  return step.optional === true || (parent !== undefined && isOptional(parent, steps));
}

/** Whether a contract may give the step other days or leave it out. */
export function takesTerms(step: Pick<PlanStep, 'role'>): boolean {
  return step.role !== 'acceptance' && !isDueAtClosing(step);
}

export function termFor(terms: Terms | undefined, id: string): Term {
  return (terms && Object.hasOwn(terms, id) && terms[id]) || {};
}

export const timedSteps = (steps: readonly PlanStep[]): string[] =>
  steps.filter(({ time_of_day }) => time_of_day).map(({ id }) => id);

/** The Time of Day Deadline, if there are steps for it to govern. `earlier` is the answer so far. */
export function timeOfDayOf(
  stepIds: string[],
  terms: Terms | undefined,
  earlier?: string | null,
): TimeOfDay | null {
  const { due_time, omit } = termFor(terms, TIME_OF_DAY.id);
  const time = omit ? null : (due_time ?? earlier);
  return stepIds.length > 0 ? { stepIds, ...(time !== undefined && { time }) } : null;
}

function problemWithTerm(id: string, { days, due_date, due_time, omit }: Term): string | undefined {
  const dates = [days, due_date].filter((given) => given !== undefined).length;
  if (omit && (dates > 0 || due_time)) return 'What is left out takes no days, date or time';
  if (id === TIME_OF_DAY.id && dates > 0) return `The ${TIME_OF_DAY.title} takes a time, in due_time`;
  return dates > 1 ? 'Give either days or a date' : undefined;
}

/** By step id: the terms that cannot be applied, whatever the dates. `open` holds the ids that can take one. */
export function problemsWithTerms(terms: Terms | undefined, open: readonly string[]): Map<string, string> {
  const problems = new Map<string, string>();
  for (const [id, term] of Object.entries(terms ?? {})) {
    const problem = open.includes(id)
      ? problemWithTerm(id, term)
      : 'This contract has no such open step. Its plan may lack it, or its financing or HOA may switch it off';
    if (problem) problems.set(id, problem);
  }
  return problems;
}

export function refuseTerms(problems: ReadonlyMap<string, string>): Refused | undefined {
  const [message] = problems.values();
  if (!message) return undefined;
  const fields = Object.fromEntries([...problems].map(([id, problem]) => [`terms.${id}`, problem]));
  return { ok: false, refusal: { reason: 'invalid', message, fields } };
}
