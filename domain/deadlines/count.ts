import { addDays, type CalendarDate, weekdayOf } from '../calendar/dates.ts';
import { holidayOn } from './holidays.ts';
import type { Rule } from './rules.ts';

export interface Count {
  date: CalendarDate;
  /** Where the count ended, before any move off a closed day. */
  landed: CalendarDate;
  openDaysOnly: boolean;
  /** The days that counted toward it, or were passed over, and that could change the result by being closed. */
  examined: CalendarDate[];
}

export function isClosed(rule: Rule, date: CalendarDate): boolean {
  const weekday = weekdayOf(date);
  return (
    weekday === 0 || (weekday === 6 && !rule.saturdayIsOpen) || holidayOn(rule.holidays, date) !== undefined
  );
}

/** Every day passed on the way to the given number of open days. */
function walk(rule: Rule, from: CalendarDate, days: number): CalendarDate[] {
  const passed: CalendarDate[] = [];
  for (let date = from, left = Math.abs(days); left > 0; ) {
    date = addDays(date, Math.sign(days));
    passed.push(date);
    if (!isClosed(rule, date)) left--;
  }
  return passed;
}

/** The first day, not a Sunday, from which the period counted back does not reach past its start. */
function countWaitingPeriod(rule: Rule, from: CalendarDate, days: number): Count {
  let date = addDays(from, days);
  while (weekdayOf(date) === 0 || (walk(rule, date, -days).at(-1) ?? date) < from) date = addDays(date, 1);
  return { date, landed: date, openDaysOnly: true, examined: walk(rule, date, -days).reverse() };
}

export function count(rule: Rule, from: CalendarDate, days: number): Count {
  if (rule.notBefore) return countWaitingPeriod(rule, from, days);

  const openDaysOnly = days !== 0 && Math.abs(days) <= (rule.openDaysUpTo ?? 0);
  if (openDaysOnly) {
    const examined = walk(rule, from, days);
    const date = examined.at(-1) ?? from;
    return { date, landed: date, openDaysOnly, examined };
  }

  const landed = addDays(from, days + (rule.fullDays ? Math.sign(days) : 0));
  if (rule.closedLastDay === 'stays') return { date: landed, landed, openDaysOnly, examined: [] };
  const moves = isClosed(rule, landed)
    ? walk(rule, landed, rule.closedLastDay === 'moves back' ? -1 : 1)
    : [];
  return { date: moves.at(-1) ?? landed, landed, openDaysOnly, examined: [landed, ...moves] };
}
