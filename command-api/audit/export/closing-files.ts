import type { Instant } from '#domain/calendar/dates.ts';
import { withSignature } from '#workers/history/signed-file.ts';
import type { ExportKey } from '#workers/history/signing-key.ts';
import { asSealed, asSignedFile } from '../../history/exports/signed-json.ts';
import { faultsOf, type Stream } from '../../history/streams.ts';
import { type ChecklistRow, checklistTable } from './checklist-table.ts';
import type { OfficeRequest } from './contract-folder.ts';
import {
  INDEX_FILE,
  type IndexedContract,
  OFFICE_FORMAT,
  OFFICE_FORMAT_VERSION,
  type OfficeIndex,
  STREAM_FILES,
} from './office-index.ts';
import { guide, indexTable } from './readable.ts';

interface Office {
  name: string;
  request: OfficeRequest;
  at: Instant;
  key: ExportKey;
  brokerage: Stream;
  register: Stream;
  transactionLog: Uint8Array;
  checklists: ChecklistRow[];
  contracts: IndexedContract[];
  /** All that was wrong with the contracts, and the part of it that no folder's own history tells. */
  problems: string[];
  faults: string[];
}

const eventsJson = ({ events }: Stream): string => `${JSON.stringify(events.map(asSealed), null, 2)}\n`;

/** The files that follow the contracts' folders in the office's zip. The last is the signed index. */
export function renderClosingFiles(office: Office): { name: string; content: Uint8Array }[] {
  const { name, request, at, key, brokerage, register, contracts } = office;
  const ownFaults = [
    ...faultsOf(brokerage, "the brokerage's own history"),
    ...faultsOf(register, 'the register of file numbers'),
  ];
  const problems = [...ownFaults, ...office.problems];
  const files = [
    { name: 'README.txt', content: guide(name, request, at, key.signer.fingerprint) },
    { name: 'transaction-log.csv', content: office.transactionLog },
    { name: 'checklists.csv', content: checklistTable(office.checklists) },
    { name: 'index.csv', content: indexTable(contracts) },
    { name: STREAM_FILES.brokerage, content: eventsJson(brokerage) },
    { name: STREAM_FILES.register, content: eventsJson(register) },
    ...(problems.length > 0 ? [{ name: 'PROBLEMS.txt', content: `${problems.join('\r\n')}\r\n` }] : []),
  ];
  const index: Omit<OfficeIndex, 'signature'> = {
    brokerage_id: request.brokerageId,
    brokerage_name: name,
    from: request.from ?? null,
    to: request.to ?? null,
    exported_at: at,
    exported_by: request.by,
    signer: key.signer,
    faults: [...ownFaults, ...office.faults],
    contracts,
    files: files.map(asSignedFile),
  };
  const unsigned = { format: OFFICE_FORMAT, format_version: OFFICE_FORMAT_VERSION, ...index };
  return [...files, { name: INDEX_FILE, content: withSignature(unsigned, key) }].map((file) => ({
    ...file,
    content: Buffer.from(file.content),
  }));
}
