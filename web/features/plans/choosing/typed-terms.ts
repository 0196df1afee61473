import type { Term } from '#domain/contract/schedule/terms.ts';
import { calendarDate } from '#domain/input/date.ts';
import type { PlanStep } from '#domain/plans/plan.ts';
import { daysOf, WHOLE_DAYS } from '../../calculator/typed-count.ts';
import { countsBack } from '../counts-back.ts';

/** What is typed about one step of the plan. The days and the date are both kept while `way` is switched. */
export interface TypedTerm {
  way: 'days' | 'date' | 'omit';
  days: string;
  date: string;
}

const dueDate = calendarDate('Due date');

export const untouchedTerm = ({ timing: { days } }: PlanStep): TypedTerm => ({
  way: 'days',
  days: days === null ? '' : String(Math.abs(days)),
  date: '',
});

/** The term as the API takes it, or a sentence on why it cannot be sent. */
export function readTerm({ timing }: PlanStep, typed: TypedTerm): Term | string {
  if (typed.way === 'omit') return { omit: true };
  if (typed.way === 'date')
    return dueDate.safeParse(typed.date).error?.issues[0]?.message ?? { due_date: typed.date };
  if (typed.days.trim() === '') return 'Enter the days or a date, or leave this step out';
  const days = daysOf({ days: typed.days, back: countsBack(timing) });
  return days === undefined ? WHOLE_DAYS : { days };
}
