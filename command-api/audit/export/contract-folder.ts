import { wasOpenIn } from '#domain/audit/export/office-export.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { formatAddress } from '#domain/places/address.ts';
import type { Period } from '#domain/reports/figures.ts';
import { ALL_REMOVED, UnreadableStream } from '#event-store/repository.ts';
import type { Dependencies } from '../../dependencies.ts';
import { exportHistory, isDamage } from '../../history/exports/export-history.ts';
import type { ZipEntry } from '../../history/exports/zip.ts';
import { type ChecklistRow, checklistRows } from './checklist-table.ts';
import { fileNumber, type ListedFile } from './list-files.ts';
import type { Absence, IndexedContract } from './office-index.ts';

export interface OfficeRequest extends Period {
  brokerageId: string;
  /** The broker's address. */
  by: string;
}

interface Folder {
  indexed: IndexedContract;
  /** Named by their paths in the office's zip. */
  entries: AsyncIterable<ZipEntry> | [];
  checklist: ChecklistRow[];
  problems: string[];
}

const absent = (file: ListedFile, status: Absence, ...problems: string[]): Folder => ({
  indexed: { ...file, status },
  entries: [],
  checklist: [],
  problems,
});

async function* within(folder: string, entries: AsyncIterable<ZipEntry>): AsyncGenerator<ZipEntry> {
  for await (const entry of entries) yield { ...entry, name: `${folder}/${entry.name}` };
}

async function readFolder(deps: Dependencies, request: OfficeRequest, file: ListedFile): Promise<Folder> {
  const { contract_id: id, file_number } = file;
  const contract = await deps.bulkContracts.load(id);
  if (!contract) throw new UnreadableStream(ALL_REMOVED);
  if (contract.filing?.brokerageId !== request.brokerageId) return absent(file, 'released');
  if (!wasOpenIn(contract, request)) return absent(file, 'outside-period');

  // The zip is for an auditor, so it has no to-dos even of the broker's own contracts.
  const exported = await exportHistory(deps, id, {
    by: request.by,
    rights: rightsOf('broker'),
    formats: ['pdf', 'csv', 'json'],
    withDocuments: true,
  });
  const { entries, leftOut, main } = exported;
  const folder = `files/${fileNumber.safeParse(file_number).data ?? id}`;
  const address = formatAddress(exported.contract);
  return {
    indexed: { ...file, status: 'included', address, folder, history_sha256: main.sha256 },
    entries: within(folder, entries),
    checklist: checklistRows(contract, folder),
    problems: [...exported.check.faults, ...leftOut],
  };
}

/** One contract's folder, with what its own zip would hold, or the reason that it has none. */
export function contractFolder(
  deps: Dependencies,
  request: OfficeRequest,
  file: ListedFile,
): Promise<Folder> {
  return readFolder(deps, request, file).catch((error: unknown) =>
    isDamage(error) ? absent(file, 'damaged', error.message) : Promise.reject(error),
  );
}
