import { promisify } from 'node:util';
import type { ExportFormat } from '#domain/activity/export-formats.ts';
import { toCsv } from '../http/csv.ts';
import type { Exported } from './exported.ts';
import { historyTable } from './history-table.ts';
import { toSignedJson } from './signed-json.ts';

interface Format {
  mediaType: string;
  make(exported: Exported): Promise<Buffer>;
}

const ZIPPED = ['pdf', 'csv', 'json'] as const;

async function toZip(exported: Exported): Promise<Buffer> {
  const { zip } = await import('fflate');
  const files: Record<string, Buffer> = {};
  for (const format of ZIPPED) files[`history.${format}`] = await FORMATS[format].make(exported);
  return Buffer.from(await promisify(zip)(files));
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
