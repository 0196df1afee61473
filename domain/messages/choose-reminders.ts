import {
  type Activity,
  type ActivityEvent,
  activityOf,
  type StopReason,
} from '../contracts/activity/activity.ts';
import { accept, type Decision } from '../decision.ts';

const EVENT_TYPES = { stopped: 'RemindersStopped', 'not-me': 'RecipientDisowned' } as const;

/** A recipient's own choice about one contract. A null `stop` resumes their reminders. */
export function chooseReminders(
  activity: Activity,
  email: string,
  stop: StopReason | null,
): Decision<ActivityEvent> {
  if (activityOf(activity, email).stop === stop) return accept();
  return accept({ type: stop ? EVENT_TYPES[stop] : 'RemindersResumed', data: { email } });
}
