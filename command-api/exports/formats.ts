import type { Readable } from 'node:stream';
import type { ExportFormat } from '#domain/activity/export-formats.ts';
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

const ZIPPED = ['pdf', 'csv', 'json'] as const;

export const DOCUMENTS_FOLDER = 'documents';

/** The history is made first, while a failure can still be answered in words. The documents are streamed. */
async function toZip(exported: Exported, store: DocumentStore): Promise<Readable> {
  const history: ZipEntry[] = [];
  for (const format of ZIPPED)
    history.push({ name: `history.${format}`, content: await FORMATS[format].make(exported, store) });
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
  csv: {
    mediaType: 'text/csv; charset=utf-8',
    make: async (exported) => Buffer.from(toCsv(historyTable(exported))),
  },
  pdf: {
    mediaType: 'application/pdf',
    // pdfkit and the fonts are large, so only a process that makes a PDF loads them.
    make: async (exported) => (await import('./pdf/history-pdf.ts')).toPdf(exported),
  },
  zip: { mediaType: 'application/zip', make: toZip },
};
