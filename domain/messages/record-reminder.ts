import type { CalendarDate } from '../calendar/dates.ts';
import { type Activity, type ActivityEvent, activityOf } from '../contracts/activity/activity.ts';
import { accept, type Decision } from '../decision.ts';
import type { Routed } from '../mail-route.ts';

interface RecordReminder extends Routed {
  email: string;
  day: CalendarDate;
  /** Null when the digest was sent. */
  error: string | null;
}

export function recordReminder(
  activity: Activity,
  { email, day, error, ...route }: RecordReminder,
): Decision<ActivityEvent> {
  if (activityOf(activity, email).days.includes(day)) return accept();
  if (error === null) return accept({ type: 'ReminderSent', data: { email, day, ...route } });
  return accept({ type: 'ReminderFailed', data: { email, day, reason: error } });
}
