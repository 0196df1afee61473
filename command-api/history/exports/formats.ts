import type { Readable } from 'node:stream';
import type { ExportFormat } from '#domain/contracts/activity/export-formats.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { toCsv } from '../../http/csv.ts';
import { checkDocuments, documentEntries, MISSING_NOTE } from './document-entries.ts';
import type { Exported } from './exported.ts';
import { historyTable } from './history-table.ts';
import { asSignedFile, HISTORY_FILE, type SignedFile, toSignedJson } from './signed-json.ts';
import { type ZipEntry, zipStream } from './zip.ts';

interface Format {
  mediaType: string;
  make(exported: Exported, store: DocumentStore): Promise<Buffer | Readable>;
}

const READABLE = {
  csv: async (exported: Exported): Promise<Buffer> => Buffer.from(toCsv(historyTable(exported))),
  // pdfkit and the fonts are large, so only a process that makes a PDF loads them.
  pdf: async (exported: Exported): Promise<Buffer> => (await import('./pdf/history-pdf.ts')).toPdf(exported),
};

/**
 * A contract's files for a zip: the history in `formats`, the JSON whose signature covers every other file,
 * and the intact documents. Only documents are streamed, so any other failure still gets an error response.
 */
export async function zipFiles(
  read: Exported,
  store: DocumentStore,
  formats: readonly ('pdf' | 'csv')[],
): Promise<{ entries: AsyncIterable<ZipEntry>; leftOut: string[]; signed: SignedFile }> {
  const id = read.contract.contract_id;
  const { sound, leftOut } = await checkDocuments(store, { id, documents: read.documents });
  const exported = { ...read, leftOut };
  const made: { name: string; content: Buffer }[] = [];
  for (const format of formats)
    made.push({ name: `history.${format}`, content: await READABLE[format](exported) });
  if (leftOut.length > 0)
    made.push({ name: MISSING_NOTE, content: Buffer.from(`${leftOut.join('\r\n')}\r\n`) });
  const files = [...made.map(asSignedFile), ...sound];
  const json = { name: HISTORY_FILE, content: toSignedJson(exported, files) };
  async function* entries(): AsyncGenerator<ZipEntry> {
    yield* [...made, json];
    yield* documentEntries(store, id, sound);
  }
  return { entries: entries(), leftOut, signed: asSignedFile(json) };
}

async function toZip(exported: Exported, store: DocumentStore): Promise<Readable> {
  return zipStream((await zipFiles(exported, store, ['pdf', 'csv'])).entries, new Date(exported.at));
}

export const FORMATS: Record<ExportFormat, Format> = {
  json: {
    mediaType: 'application/json; charset=utf-8',
    make: async (exported) => Buffer.from(toSignedJson(exported)),
  },
  csv: { mediaType: 'text/csv; charset=utf-8', make: READABLE.csv },
  pdf: { mediaType: 'application/pdf', make: READABLE.pdf },
  zip: { mediaType: 'application/zip', make: toZip },
};
