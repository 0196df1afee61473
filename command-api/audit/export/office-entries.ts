import { buffer } from 'node:stream/consumers';
import { type Brokerage, brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { NOT_ITS_BROKER } from '#domain/brokerages/membership.ts';
import { registerAggregate } from '#domain/brokerages/register.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { streamName } from '#event-store/streams.ts';
import { transactionLog } from '#projections/reports/logged-contracts.ts';
import { RequestRefused } from '#workers/errors.ts';
import { withSignature } from '#workers/history/signed-file.ts';
import { loadExportKey } from '#workers/history/signing-key.ts';
import { contractsSetAside } from '../../contracts/csv/contract-loader.ts';
import type { Dependencies } from '../../dependencies.ts';
import { asSealed, asSignedFile } from '../../history/exports/signed-json.ts';
import type { ZipEntry } from '../../history/exports/zip.ts';
import { faultsOf, readWitnessed, type Stream } from '../../history/read-history.ts';
import { loggedCsv } from '../../reports/logged-csv.ts';
import { type ChecklistRow, checklistTable } from './checklist-table.ts';
import { contractFolder, type OfficeRequest } from './contract-folder.ts';
import { listFiles } from './list-files.ts';
import {
  INDEX_FILE,
  type IndexedContract,
  OFFICE_FORMAT,
  OFFICE_FORMAT_VERSION,
  type OfficeIndex,
  STREAM_FILES,
} from './office-index.ts';
import { guide, indexTable } from './readable.ts';

const eventsJson = ({ events }: Stream): string => `${JSON.stringify(events.map(asSealed), null, 2)}\n`;

async function* everyEntry(
  deps: Dependencies,
  { name }: Brokerage,
  request: OfficeRequest,
  at: Instant,
): AsyncGenerator<ZipEntry> {
  const { brokerageId, by, from = null, to = null } = request;
  const scope = { brokerageId };
  const key = await loadExportKey(deps.db);
  const logged = await transactionLog(deps, scope, at);
  const brokerage = await readWitnessed(deps, streamName(brokerageAggregate, brokerageId));
  const register = await readWitnessed(deps, streamName(registerAggregate, brokerageId));
  const faults = [
    ...faultsOf(brokerage, "the brokerage's own history"),
    ...faultsOf(register, 'the register of file numbers'),
  ];
  const problems = [...faults];

  const checklists: ChecklistRow[] = [];
  const contracts: IndexedContract[] = [];
  for (const file of listFiles(register.events, logged, await contractsSetAside(deps, scope))) {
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
  const files = [
    { name: 'README.txt', content: guide(name, request, at, key.signer.fingerprint) },
    { name: 'transaction-log.csv', content: await buffer(loggedCsv(deps, scope, rows, at)) },
    { name: 'checklists.csv', content: checklistTable(checklists) },
    { name: 'index.csv', content: indexTable(contracts) },
    { name: STREAM_FILES.brokerage, content: eventsJson(brokerage) },
    { name: STREAM_FILES.register, content: eventsJson(register) },
    ...(problems.length > 0 ? [{ name: 'PROBLEMS.txt', content: `${problems.join('\r\n')}\r\n` }] : []),
  ];
  yield* files;

  const index: Omit<OfficeIndex, 'signature'> = {
    brokerage_id: brokerageId,
    brokerage_name: name,
    from,
    to,
    exported_at: at,
    exported_by: by,
    signer: key.signer,
    faults,
    contracts,
    files: files.map(asSignedFile),
  };
  const unsigned = { format: OFFICE_FORMAT, format_version: OFFICE_FORMAT_VERSION, ...index };
  yield { name: INDEX_FILE, content: withSignature(unsigned, key) };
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
