import { isShownTo } from '#domain/contracts/activity/todo.ts';
import { accessTo, rightsOf } from '#domain/contracts/rights.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import { historyOf } from '#domain/history/history.ts';
import type { Reader } from '#domain/history/reader.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { brokerageOf, type Repositories, teamFor } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';

export interface FeedEntry extends HistoryEntry {
  contract_id: string;
}

/**
 * A contract's history as this reader may read it now, by event id. It is empty if they may not, or if the
 * contract is damaged. Rights are read from the log, so a removal holds at once.
 */
export async function feedEntriesOf(
  { contracts, activities, accounts, brokerages }: Repositories,
  { email, brokerageId }: Reader,
  contractId: string,
): Promise<Map<string, FeedEntry>> {
  const contract = await unlessUnreadable(contracts.load(contractId));
  if (!contract) return new Map();
  const [team, brokerage, activity] = await Promise.all([
    teamFor(accounts, contract.agent.email, email),
    brokerageOf(brokerages, contract),
    unlessUnreadable(activities.load(contractId)),
  ]);
  if (brokerageId && !(brokerage?.id === brokerageId && isBrokerOf(brokerage, email))) return new Map();
  const rights = brokerageId ? rightsOf('broker') : accessTo(contract, email, { team, brokerage }).rights;
  if (!rights.includes('internal')) return new Map();

  const activityEvents = activity ? await activities.events(contractId) : [];
  const entries = historyOf(await contracts.events(contractId), activityEvents);
  return new Map(
    entries
      .filter((entry) => isShownTo(rights, entry))
      .map((entry) => [entry.id, { contract_id: contractId, ...entry }]),
  );
}
