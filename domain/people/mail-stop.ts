import type { Activity, StopReason } from '../contracts/activity/activity.ts';
import { activityOf } from '../contracts/activity/activity.ts';
import type { Account } from '../identity/account.ts';
import { isBlockedBy } from '../teams/leave-team.ts';

/** Blocking the agent stops mail about all of that agent's contracts. */
export function stopOf(activity: Activity, agentAccount: Account | null, email: string): StopReason | null {
  return activityOf(activity, email).stop ?? (isBlockedBy(agentAccount, email) ? 'stopped' : null);
}
