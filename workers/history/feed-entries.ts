import { isShownTo } from '#domain/contracts/activity/todo.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { accessTo, officeAccessTo, type Right, rightsOf } from '#domain/contracts/rights.ts';
import type { HistoryEntry } from '#domain/history/entry.ts';
import { historyOf } from '#domain/history/history.ts';
import type { Reader } from '#domain/history/reader.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { brokerageOf, loadAccount } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { WorkerDependencies } from '../dependencies.ts';

export interface FeedEntry extends HistoryEntry {
  contract_id: string;
}

/**
 * Undefined unless the reader may read the contract's history now, and it is not damaged. Rights are read from the
 * log, so a removal holds at once.
 */
export async function openForReader(
  deps: WorkerDependencies,
  { email, brokerageId }: Reader,
  contractId: string,
): Promise<{ contract: Contract; rights: Right[] } | undefined> {
  const contract = await unlessUnreadable(deps.contracts.load(contractId));
  if (!contract) return undefined;
  const [agent, brokerage] = await Promise.all([
    loadAccount(deps.accounts, contract.agent.email),
    brokerageOf(deps.brokerages, contract),
  ]);
  if (brokerageId && !isBrokerOf(brokerage, email)) return undefined;
  const team = agent && !(await deps.refuseTeamMember(agent, email)) ? agent.team : [];
  const { relation, rights } = brokerageId
    ? officeAccessTo(contract, brokerageId)
    : accessTo(contract, email, { team, brokerage });
  return rights.includes('internal') ? { contract, rights: rightsOf(relation) } : undefined;
}

/** A contract's history as this reader may read it now, by event id. */
export async function feedEntriesOf(
  deps: WorkerDependencies,
  reader: Reader,
  contractId: string,
): Promise<Map<string, FeedEntry>> {
  const { contracts, activities } = deps;
  const opened = await openForReader(deps, reader, contractId);
  if (!opened) return new Map();
  const activity = (await unlessUnreadable(activities.load(contractId)))
    ? await activities.events(contractId)
    : [];
  return new Map(
    historyOf(await contracts.events(contractId), activity)
      .filter((entry) => isShownTo(opened.rights, entry))
      .map((entry) => [entry.id, { contract_id: contractId, ...entry }]),
  );
}
