import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { accept } from '#domain/decision.ts';
import { keyedCommandId } from '#event-store/command-id.ts';
import { numberContracts } from '#workers/brokerages/filing.ts';
import type { Dependencies } from '../../dependencies.ts';
import { actorOf } from '../../http/actor.ts';
import type { Caller } from '../../http/api.ts';
import { ALREADY_HERE } from './known-deals.ts';
import type { ImportRow } from './schemas.ts';

export interface AcceptedRow {
  id: string;
  row: ImportRow;
  events: ContractEvent[];
}

interface Importer {
  caller: Caller;
  agent: string;
  idempotencyKey: string | undefined;
}

/** The id is derived from the deal, so only one of two concurrent imports can create its stream. */
async function storeRow(
  { bulkContracts }: Dependencies,
  { caller, agent, idempotencyKey }: Importer,
  { id, row, events }: AcceptedRow,
): Promise<Contract | null> {
  const { email } = caller;
  let wasThere = false;
  const stored = await bulkContracts.execute(id, {
    actor: actorOf(caller),
    id: idempotencyKey && keyedCommandId(email, idempotencyKey, ['import', row.line, row.contract]),
    startsStream: true,
    actingFor: () => (agent === email ? null : agent),
    decide(existing) {
      wasThere = existing !== null;
      return wasThere ? accept() : accept(...events);
    },
  });
  row.contract_id = id;
  if (stored.ok && !wasThere) row.outcome = 'imported';
  else Object.assign(row, { outcome: 'duplicate', status: null, notes: [ALREADY_HERE] });
  return stored.ok ? stored.state : null;
}

/** Appends the rows concurrently, so that they share commits, and records each row's outcome. */
export async function storeRows(
  deps: Dependencies,
  importer: Importer,
  rows: readonly AcceptedRow[],
): Promise<void> {
  // Wait for every row, even after a failure, so that none is still being written after the response.
  const settled = await Promise.allSettled(rows.map((row) => storeRow(deps, importer, row)));
  const stored = settled.map((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
  await numberContracts({ ...deps, contracts: deps.bulkContracts }, stored);
}
