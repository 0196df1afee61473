import { addDays, type CalendarDate, daysBetween } from '../../calendar/dates.ts';
import { closingRule, directionProblem, RULES } from '../../plans/deadlines/rules.ts';
import { anchorStep } from '../../plans/dependencies.ts';
import type { Anchor, PlanStep, Timing } from '../../plans/plan.ts';
import type { NeededStep, TimeOfDay } from '../contract.ts';
import { type Step, UNSTARTED } from '../step.ts';
import { fromSecondDate } from './anchor-left-out.ts';
import { dateWarning, type KeyDates } from './key-dates.ts';
import { type Switches, type Terms, takesTerms, termFor } from './terms.ts';
import { countFrom, startOf, type Timeline } from './timeline.ts';
import { writtenIn } from './written-in.ts';

export interface Deal extends KeyDates, Switches {
  terms?: Terms | undefined;
  /** Keeps every date that the plan counts inside the escrow: a target is moved, and a deadline is asked for. */
  fit?: boolean | undefined;
}

/** What becomes of one step of a plan. It has a date, needs one, or has neither and is left out. */
export interface Placement {
  dated?: Step;
  needed?: NeededStep;
  /** For a step that may never get a date: its own anchor, which dependent targets use instead. */
  bypass?: Anchor;
  problem?: string | undefined;
}

interface Placed {
  deal: Deal;
  timeOfDay: TimeOfDay | null;
  /** The steps that have their dates so far. */
  timeline: Timeline;
  /** The placement of the step that an anchor refers to, if there is such a step. */
  placementOf(anchor: Anchor): Placement | undefined;
}

type Dating = Pick<Step, 'timing' | 'dueDate' | 'explanation'> & Partial<Step>;

function dated(step: PlanStep, dating: Dating, { deal, timeOfDay }: Placed): Placement {
  const { id, role, title, meaning, responsible, kind, audience, document, due_time } = step;
  const rule = role === 'closing' ? closingRule(step.timing.rule) : step.timing.rule;
  const dueTime =
    termFor(deal.terms, id).due_time ??
    (timeOfDay?.stepIds.includes(id) ? timeOfDay.time : undefined) ??
    (due_time === undefined ? (RULES[rule].endsAt ?? null) : due_time);
  const progress =
    role === 'acceptance' ? ({ status: 'Completed', completedOn: deal.acceptance } as const) : {};
  return {
    dated: {
      id,
      role,
      title,
      meaning,
      responsible,
      kind,
      audience,
      document,
      dueTime,
      dateCause: 'plan',
      pinned: false,
      ...UNSTARTED,
      ...progress,
      ...dating,
    },
  };
}

function counted(timing: Timing, timeline: Timeline): Dating {
  const { date, explanation } = countFrom(timing, timeline);
  return { timing, dueDate: date, explanation };
}

function onKeyDate({ role, timing: { anchor, rule } }: PlanStep, { deal, timeline }: Placed): Dating {
  if (role !== 'closing')
    return { timing: { anchor, days: 0, rule }, dueDate: startOf(anchor, timeline).date, explanation: null };
  const timing = { anchor, days: 0, rule: closingRule(rule) };
  return { timing, ...writtenIn(timing.rule, deal.closing, 'closing') };
}

/** A target outside the escrow moves halfway from its anchor to the missed end, so chains keep order. */
function fitted(anchor: Anchor, missed: CalendarDate, timeline: Timeline, escrow: KeyDates): Dating {
  const start = startOf(anchor, timeline).date;
  const end = missed > escrow.closing ? escrow.closing : escrow.acceptance;
  const halfway = addDays(start, Math.round(daysBetween(start, end) / 2));
  const date = dateWarning(halfway, escrow) ? end : halfway;
  return counted({ anchor, days: daysBetween(start, date), rule: 'calendar' }, timeline);
}

/** A target is the office's own goal, so it is not counted from a deadline that may never get a date. */
function nearestAnchor(anchor: Anchor, placed: Placed): Anchor {
  const earlier = placed.placementOf(anchor)?.bypass;
  return earlier ? nearestAnchor(earlier, placed) : anchor;
}

function byCounting(step: NeededStep, givenDays: boolean, placed: Placed): Placement {
  const { deal, timeline } = placed;
  const { days, rule } = step.timing;
  const anchor = step.kind === 'target' ? nearestAnchor(step.timing.anchor, placed) : step.timing.anchor;
  const start = placed.placementOf(anchor);
  // Without a signing, what is counted from it is counted from the closing.
  if (typeof anchor === 'object' && !start?.dated && !start?.needed) {
    if (!givenDays) return start ? { bypass: anchor } : { needed: step };
    const problem = `"${step.title}" is counted from a step that is left out. Give it a date, or leave it out too`;
    return { needed: step, problem };
  }
  const problem = directionProblem(rule, days ?? 0);
  if (problem || days === null) return { needed: step, problem };
  if (start?.needed) return { needed: step, ...(start.bypass && { bypass: anchor }) };

  const dating = counted({ ...step.timing, anchor, days }, timeline);
  const closing = anchorStep('closing', timeline.steps)?.dueDate ?? deal.closing;
  const escrow = { acceptance: deal.acceptance, closing };
  if (!deal.fit || step.agreed || !dateWarning(dating.dueDate, escrow, dating.timing))
    return dated(step, dating, placed);
  if (step.kind === 'deadline') return { needed: step, bypass: anchor };
  return dated(step, fitted(anchor, dating.dueDate, timeline, escrow), placed);
}

/** Never guesses or drops a deadline: one that cannot be dated is `needed`, unless its anchor is left out. */
export function placeStep(step: NeededStep, placed: Placed): Placement {
  if (!takesTerms(step)) return dated(step, onKeyDate(step, placed), placed);
  const { days, due_date, due_time, omit } = termFor(placed.deal.terms, step.id);
  const { anchor, rule } = step.timing;
  const isCalledFor = !step.optional || step.agreed || days !== undefined || due_date || due_time;
  if (omit || !isCalledFor) return { bypass: anchor };
  if (due_date) {
    const written = writtenIn(rule, due_date, 'the written-in deadline');
    return dated(step, { timing: null, rule, ...written, dateCause: 'hand', pinned: true }, placed);
  }
  const agreed: NeededStep = {
    ...step,
    ...(days !== undefined && { timing: { ...step.timing, days }, agreed: true }),
    ...(due_time && { due_time }),
  };
  const timing = fromSecondDate(agreed.timing, (each) => {
    const placement = placed.placementOf(each);
    return Boolean(placement?.dated ?? placement?.needed);
  });
  return byCounting({ ...agreed, ...(timing && { timing }) }, days !== undefined, placed);
}
