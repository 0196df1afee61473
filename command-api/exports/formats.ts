import { hash } from 'node:crypto';
import type { Readable } from 'node:stream';
import type { ExportFormat } from '#domain/activity/export-formats.ts';
import { archiveNames } from '#domain/contract/documents/archive-names.ts';
import type { DocumentStore } from '../documents/store.ts';
import { documentEntries } from '../documents/zip-entries.ts';
import { toCsv } from '../http/csv.ts';
import type { Exported } from './exported.ts';
import { historyTable } from './history-table.ts';
import { toSignedJson } from './signed-json.ts';
import { type ZipEntry, zipStream } from './zip.ts';

interface Format {
  mediaType: string;
  make(exported: Exported, store: DocumentStore): Promise<Buffer | Readable>;
}

export const DOCUMENTS_FOLDER = 'documents';

const READABLE = {
  csv: async (exported: Exported): Promise<Buffer> => Buffer.from(toCsv(historyTable(exported))),
  // pdfkit and the fonts are large, so only a process that makes a PDF loads them.
  pdf: async (exported: Exported): Promise<Buffer> => (await import('./pdf/history-pdf.ts')).toPdf(exported),
};

/** The history in some formats, and then as the JSON whose signature covers those and the documents. */
export async function historyFiles(
  exported: Exported,
  formats: readonly ('pdf' | 'csv')[],
): Promise<ZipEntry[]> {
  const made: { name: string; content: Buffer }[] = [];
  for (const format of formats)
    made.push({ name: `history.${format}`, content: await READABLE[format](exported) });
  const files = [
    ...made.map(({ name, content }) => ({ name, sha256: hash('sha256', content) })),
    ...archiveNames(exported.documents).map(({ name, version }) => ({
      name: `${DOCUMENTS_FOLDER}/${name}`,
      sha256: version.sha256,
    })),
  ];
  return [...made, { name: 'history.json', content: toSignedJson(exported, files) }];
}

/** The history is made first, while a failure can still be answered in words. The documents are streamed. */
async function toZip(exported: Exported, store: DocumentStore): Promise<Readable> {
  const history = await historyFiles(exported, ['pdf', 'csv']);
  async function* entries(): AsyncGenerator<ZipEntry> {
    yield* history;
    yield* documentEntries(
      store,
      { id: exported.contract.contract_id, documents: exported.documents },
      DOCUMENTS_FOLDER,
    );
  }
  return zipStream(entries(), new Date(exported.at));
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
