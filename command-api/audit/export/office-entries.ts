import { buffer } from 'node:stream/consumers';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { giveWay } from '#event-store/give-way.ts';
import { streamName } from '#event-store/streams.ts';
import { transactionLog } from '#projections/reports/logged-contracts.ts';
import { RequestRefused } from '#workers/errors.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { contractsSetAside } from '../../contracts/csv/contract-loader.ts';
import type { Dependencies } from '../../dependencies.ts';
import type { ZipEntry } from '../../history/exports/zip.ts';
import { readWitnessed } from '../../history/read-history.ts';
import { loggedCsv } from '../../reports/logged-csv.ts';
import type { ChecklistRow } from './checklist-table.ts';
import { contractFolder, type OfficeRequest } from './contract-folder.ts';
import { listFiles } from './list-files.ts';
import type { IndexedContract } from './office-index.ts';

async function* everyEntry(
  deps: Dependencies,
  { name }: Brokerage,
  request: OfficeRequest,
  at: Instant,
): AsyncGenerator<ZipEntry> {
  const { brokerageId, by } = request;
  const scope = { brokerageId };
  const key = await loadExportKey(deps.db);
  const logged = await transactionLog(deps, scope, at);
  const brokerage = await readWitnessed(deps, streamName(brokerageAggregate, brokerageId));
  const register = await readWitnessed(deps, streamName(registerAggregate, brokerageId));

  const faults: string[] = [];
  const problems: string[] = [];
  const checklists: ChecklistRow[] = [];
  const contracts: IndexedContract[] = [];
  for (const file of listFiles(register.events, logged, await contractsSetAside(deps, scope))) {
    await giveWay();
    const folder = await contractFolder(deps, request, file);
    yield* folder.entries;
    contracts.push(folder.indexed);
    checklists.push(...folder.checklist);
    const lines = folder.problems.map((line) => `File ${file.file_number ?? file.contract_id}: ${line}`);
    problems.push(...lines);
    if (folder.indexed.status === 'damaged') faults.push(...lines);
  }

  const omitted = new Set(
    contracts.flatMap(({ status, contract_id }) => (status === 'included' ? [] : contract_id)),
  );
  const rows = logged.filter(({ contract }) => !contract || !omitted.has(contract.contract_id));
  yield* await deps.threads.run(by, 'renderClosingFiles', {
    name,
    request,
    at,
    key,
    brokerage,
    register,
    transactionLog: await buffer(loggedCsv(deps, scope, rows, at)),
    checklists,
    contracts,
    problems,
    faults,
  });
}

/** The office's zip, one contract at a time. It can take hours, so it fails once its reader is no longer a broker. */
export async function* officeEntries(
  deps: Dependencies,
  brokerage: Brokerage,
  request: OfficeRequest,
  at: Instant,
): AsyncGenerator<ZipEntry> {
  // Checked before the next entry is made, since making one opens its document.
  for await (const entry of everyEntry(deps, brokerage, request, at)) {
    yield entry;
    if (!isBrokerOf(await deps.brokerages.load(brokerage.id), request.by))
      throw new RequestRefused(NOT_ITS_BROKER);
  }
}
