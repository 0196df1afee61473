import { formatDay } from '#domain/calendar/format.ts';
import type { DateNeeded } from '#domain/contracts/dates-needed.ts';
import { dateWarning, type KeyDates } from '#domain/contracts/schedule/key-dates.ts';

export const TIME_OF_DAY_MEANING =
  'The hour at which objection, resolution, examination and termination deadlines end';

/** Explains why a deadline has no date yet. `all` is every date that the contract still needs. */
export function whyNeeded(
  { timing, waits_for, counted }: DateNeeded,
  all: readonly DateNeeded[],
  dates: KeyDates,
): string {
  if (!timing) return TIME_OF_DAY_MEANING;
  if (waits_for) return `Gets its date with "${all.find(({ step_id }) => step_id === waits_for)?.title}"`;
  if (!counted) return 'Copy this from the contract';
  const outside = dateWarning(counted, dates)?.replace('Falls', ',');
  return `The usual days give ${formatDay(counted)}${outside ?? ''}. Copy what the contract says`;
}
