import type { CalendarDate } from '../calendar/dates.ts';
import { formatDate } from '../calendar/format.ts';
import type { NewContract } from '../contracts/input.ts';
import { schedulePlan } from '../contracts/schedule/schedule-plan.ts';
import { stepsFor, type Term, takesTerms } from '../contracts/schedule/terms.ts';
import { step as planStep } from '../plans/common-steps.ts';
import type { Plan, PlanStep } from '../plans/plan.ts';
import { planIn } from '../plans/suggested-plan.ts';
import { matchDeadlines } from './deadline-steps.ts';
import { deadlineNamedBy } from './deadlines.ts';
import { stepsInDoubt } from './may-extend.ts';
import { possibleTitlesOf } from './possible-deadlines.ts';
import { deadlinesOf, NEEDED, type RowDeadlines, WAIVED } from './read-deadlines.ts';
import { wordsOf } from './words.ts';

/** A row's deadlines, converted to input for the command that creates a contract. */
export interface AppliedDeadlines<P extends Plan> {
  /** The plan, plus steps for deadlines that it lacked, and without default days that the row overrides. */
  plan: P;
  input: NewContract;
  /** The steps that the row dates. */
  datedIds: string[];
  /** Steps related to a deadline that has no date yet, so they cannot be assumed to be past. */
  undecidedIds: string[];
  /** Steps that one of the row's deadlines may extend, though it could not be assigned to them. */
  doubtedIds: string[];
  /** The steps that the plan lacked. */
  addedTitles: string[];
  /** The deadlines that could not be given to their steps, each with the reason. */
  unusable: string[];
}

function ownStep(title: string, taken: readonly PlanStep[]): PlanStep {
  const slug = wordsOf(title)
    .join('-')
    .replace(/[^a-z\d-]/g, '')
    .slice(0, 40);
  const id = taken.some((step) => step.id === `sheet-${slug}`)
    ? `sheet-${slug}-${taken.length}`
    : `sheet-${slug}`;
  return planStep(id, title, 'both', ['acceptance', null, 'calendar'], '', { audience: 'team' });
}

/** What the row says of a step, or why that cannot be used. */
function termOf(when: string, { timing }: PlanStep, accepted: string): Term | string {
  if (when === WAIVED) return { omit: true };
  const [first = '', second] = when.split(' ');
  if (second === 'days') {
    const countsBack = timing.anchor === 'closing' || timing.anchor === 'signing';
    return countsBack ? `${when} does not say from when` : { days: Number(first) };
  }
  return first < accepted
    ? `${formatDate(first)} is before acceptance`
    : { due_date: first, ...(second && { due_time: second }) };
}

/** Inserts each extra step before the first step that is due later. */
function withOwnSteps(plan: Plan, own: readonly PlanStep[], input: NewContract): PlanStep[] {
  const deal = {
    ...input,
    acceptance: input.contract_acceptance_date,
    closing: input.closing_date,
    fit: true,
  };
  const steps = [...plan.steps];
  const dated = own.length > 0 ? schedulePlan({ ...plan, steps: [...steps, ...own] }, deal).steps : [];
  const dueOf = ({ id }: PlanStep): string | undefined => dated.find((step) => step.id === id)?.dueDate;
  for (const step of own) {
    const due = dueOf(step) ?? deal.acceptance;
    const later = steps.findIndex(
      (other) => (dueOf(other) ?? '') > due || (other.role === 'closing' && dueOf(other) === due),
    );
    steps.splice(later < 0 ? steps.length : later, 0, step);
  }
  return steps;
}

/** No deadline in the row is dropped: it dates a step, becomes a new step, or is marked as needed. */
export function applyDeadlines<P extends Plan>(
  chosen: P,
  given: NewContract,
  row: RowDeadlines & { possible_deadlines: string | null },
  today: CalendarDate,
): AppliedDeadlines<P> {
  const plan = planIn(chosen, given.state);
  const hoa = given.hoa ?? (row.hoa_deadline !== null && row.hoa_deadline !== WAIVED);
  const terms: Record<string, Term> = {};
  // Naming the plan makes `createContract` fit it to the escrow, as it does for the form.
  const input = { ...given, plan: plan.id, hoa, terms };
  const [own, blanked]: [PlanStep[], string[]] = [[], []];
  const [datedIds, undecidedIds, unusable]: [string[], string[], string[]] = [[], [], []];

  const unplaced = possibleTitlesOf(row.possible_deadlines);

  const open = stepsFor(plan, input).filter(takesTerms);
  for (const { title, when, companions, ...deadline } of matchDeadlines(deadlinesOf(row), open)) {
    if (!deadline.step && when === WAIVED) continue;
    const step = deadline.step ?? ownStep(title, [...plan.steps, ...own]);
    if (!deadline.step) own.push(step);
    const isPast = /^\d{4}-/.test(when) && when < today;
    const isContractual = deadlineNamedBy(title) !== undefined || /terminat/i.test(title);
    if (!deadline.step && !isPast && isContractual) unplaced.push(title);
    const term = when === NEEDED ? undefined : termOf(when, step, input.contract_acceptance_date);
    if (typeof term === 'object') {
      terms[step.id] = term;
      if (term.omit) continue;
      datedIds.push(step.id);
      for (const { id, timing } of companions)
        if (term.due_date || timing.anchor === 'acceptance') terms[id] = term;
        else undecidedIds.push(id);
      continue;
    }
    if (term) unusable.push(`${title}: ${term}`);
    blanked.push(step.id);
    undecidedIds.push(...companions.map(({ id }) => id));
  }

  const steps = plan.steps.map((step) =>
    blanked.includes(step.id) ? { ...step, timing: { ...step.timing, days: null } } : step,
  );
  return {
    plan: { ...plan, steps: withOwnSteps({ ...plan, steps }, own, input) },
    input,
    datedIds,
    undecidedIds,
    doubtedIds: stepsInDoubt(unplaced, stepsFor(plan, input), datedIds),
    addedTitles: own.map(({ title }) => title),
    unusable,
  };
}
