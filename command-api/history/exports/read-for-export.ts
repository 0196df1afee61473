import { fold } from '#domain/aggregate.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { toRecord } from '#domain/contracts/record.ts';
import { NO_SUCH_CONTRACT } from '#domain/contracts/rights.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import { eventsOf } from '#event-store/streams.ts';
import { RequestRefused } from '#workers/errors.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import type { Dependencies } from '../../dependencies.ts';
import { checkStreams, entriesOf, readStreams } from '../read-history.ts';
import type { Exported } from './exported.ts';

export async function readForExport(
  deps: Dependencies,
  id: string,
  { by, rights }: Pick<Exported, 'by' | 'rights'>,
): Promise<Exported> {
  const streams = await readStreams(deps, id);
  const at = deps.clock();
  const entries = entriesOf(streams, rights, at);
  const state = fold(contractAggregate, eventsOf<ContractEvent>(streams.contract.events));
  if (!state) throw new RequestRefused(NO_SUCH_CONTRACT);
  const contract = toRecord(state, 'agent');
  contract.agent_name ??= (await loadAccount(deps.accounts, contract.agent_email))?.name ?? null;
  const key = await loadExportKey(deps.db);
  return {
    by,
    rights,
    at,
    contract,
    documents: state.documents,
    streams,
    entries,
    check: checkStreams(streams, at),
    key,
  };
}

/** Whether reading a contract for an export failed because of what is stored, so that the others can go on. */
export const isDamage = (error: unknown): error is UnreadableStream | RequestRefused =>
  error instanceof UnreadableStream || error instanceof RequestRefused;
