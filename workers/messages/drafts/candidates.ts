import { addDays, type CalendarDate, type Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { firstDayOf } from '#domain/messages/drafts/occasions.ts';
import type { PlanMessage } from '#domain/plans/plan-message.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { stepDraftCandidates, weeklyUpdateCandidates } from '#projections/messages/draft-candidates-view.ts';
import type { AgentSide } from '#projections/teams/workload.ts';
import type { WorkerDependencies } from '../../dependencies.ts';
import { messagesOfPlan } from './plan-messages.ts';

/** No property's date is behind this one. */
const earliestToday = (now: Instant): CalendarDate => addDays(now.slice(0, 10), -1);

/** In order, the ids of these agents' contracts whose plans call for a message today. No contract is read. */
export async function contractsWithStepDrafts(
  deps: WorkerDependencies,
  agents: readonly AgentSide[],
  isWanted: (message: PlanMessage) => boolean = () => true,
): Promise<string[]> {
  const now = deps.clock();
  const clockIn = wallClocksAt(now);
  const plans = new Map<string, readonly PlanMessage[]>();
  const ids: string[] = [];
  for (const row of await stepDraftCandidates(deps.db, agents, earliestToday(now))) {
    const { plan_id: id, plan_version: version } = row;
    const key = `${id} ${version}`;
    const messages =
      plans.get(key) ??
      (await unlessUnreadable(messagesOfPlan(deps, { id, ...(version && { version }) }))) ??
      [];
    plans.set(key, messages);
    const today = clockIn(row.time_zone).date;
    if (messages.some((message) => isWanted(message) && firstDayOf(message, row.step_days, today)))
      ids.push(row.contract_id);
  }
  return ids;
}

/** In order, the ids of these agents' contracts that may have a weekly update. */
export const contractsWithWeeklyUpdates = (
  { db, clock }: WorkerDependencies,
  agents: readonly AgentSide[],
): Promise<string[]> => weeklyUpdateCandidates(db, agents, earliestToday(clock()));
