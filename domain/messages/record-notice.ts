import { type Activity, type ActivityEvent, activityOf } from '../contracts/activity/activity.ts';
import { accept, type Decision } from '../decision.ts';
import type { Routed } from '../mail-route.ts';

interface RecordNotice extends Routed {
  email: string;
  amendmentId: string;
  /** Null when the mail was sent. */
  error: string | null;
}

export function recordAmendmentNotice(
  activity: Activity,
  { email, amendmentId, error, ...route }: RecordNotice,
): Decision<ActivityEvent> {
  if (activityOf(activity, email).amendmentIds.includes(amendmentId)) return accept();
  if (error === null) return accept({ type: 'AmendmentNoticeSent', data: { email, amendmentId, ...route } });
  return accept({ type: 'AmendmentNoticeFailed', data: { email, amendmentId, reason: error } });
}
