import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { formatDate } from '#domain/calendar/format.ts';
import type { Period } from '#domain/reports/figures.ts';

/** The periods to choose from, counted from the day that the report is run as of. */
export function periodsAround(day: CalendarDate): (Period & { label: string })[] {
  const year = Number(day.slice(0, 4));
  const nextMonth = `${addDays(`${day.slice(0, 7)}-01`, 31).slice(0, 7)}-01`;
  const monthEnd = addDays(nextMonth, -1);
  const wholeYear = (number: number): Period & { label: string } => ({
    label: String(number),
    from: `${number}-01-01`,
    to: `${number}-12-31`,
  });
  return [
    { label: 'All time' },
    {
      label: 'Last 12 months',
      from: `${Number(nextMonth.slice(0, 4)) - 1}${nextMonth.slice(4)}`,
      to: monthEnd,
    },
    wholeYear(year),
    wholeYear(year - 1),
  ];
}

export function describePeriod({ from, to }: Period): string {
  if (from && to) return `${formatDate(from)} to ${formatDate(to)}`;
  if (from) return `since ${formatDate(from)}`;
  return to ? `up to ${formatDate(to)}` : 'all time';
}
