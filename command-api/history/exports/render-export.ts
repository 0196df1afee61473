import { fold } from '#domain/aggregate.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractEvent } from '#domain/contracts/events.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import { eventsOf } from '#event-store/streams.ts';
import { toCsv } from '../../http/csv.ts';
import type { HistoryCheck } from '../schemas.ts';
import { checkHistory, entriesOf, type History, unlessAltered } from '../streams.ts';
import type { Exported } from './exported.ts';
import { historyTable } from './history-table.ts';
import { asSignedFile, HISTORY_FILE, MISSING_NOTE, type SignedFile, toSignedJson } from './signed-json.ts';

export type FileFormat = 'pdf' | 'csv' | 'json';

export interface ExportRequest extends Omit<Exported, 'entries' | 'check'> {
  formats: readonly FileFormat[];
  /** The intact documents that go with the files. */
  documents: SignedFile[];
}

export interface MadeFile extends SignedFile {
  content: Uint8Array;
}

/** The contract as exactly these events leave it. Null if there are none. */
export function contractOfHistory(
  history: History,
): (Pick<Contract, 'documents'> & { contract: ContractRecord }) | null {
  return unlessAltered(history, () => {
    const state = fold(contractAggregate, eventsOf<ContractEvent>(history.streams.contract.events));
    return state && { contract: toRecord(state, 'agent'), documents: state.documents };
  });
}

/** A history's files. The JSON comes last, and its signature covers the others and the documents. */
export async function renderExport({
  formats,
  documents,
  ...request
}: ExportRequest): Promise<{ files: MadeFile[]; check: HistoryCheck }> {
  const exported = { ...request, entries: entriesOf(request), check: checkHistory(request) };
  const files: MadeFile[] = [];
  function add(name: string, content: string | Buffer): void {
    files.push({ ...asSignedFile({ name, content }), content: Buffer.from(content) });
  }

  // pdfkit and the fonts are large, so only a thread that makes a PDF loads them.
  if (formats.includes('pdf'))
    add('history.pdf', await (await import('./pdf/history-pdf.ts')).toPdf(exported));
  if (formats.includes('csv')) add('history.csv', toCsv(historyTable(exported)));
  if (exported.leftOut?.length) add(MISSING_NOTE, `${exported.leftOut.join('\r\n')}\r\n`);
  const signed = [...files.map(({ name, sha256 }) => ({ name, sha256 })), ...documents];
  if (formats.includes('json')) add(HISTORY_FILE, toSignedJson(exported, signed));
  return { files, check: exported.check };
}
