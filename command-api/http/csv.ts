import { Readable } from 'node:stream';
import { type Options, stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';
import { guardText } from '#domain/input/spreadsheet-text.ts';

export type Cell = string | number | null;

/** A table's columns in order, by heading. */
export type Columns<Row> = Record<string, (row: Row) => Cell>;

const CSV = 'text/csv; charset=utf-8';
const LAYOUT: Options = {
  record_delimiter: 'windows',
  quoted_match: /[\n\r;\t]/,
  cast: { string: guardText },
};

/** CSV that Excel opens as UTF-8, with text escaped so that it is never run as a formula. */
export const toCsv = (rows: readonly Cell[][]): string => stringify([...rows], { ...LAYOUT, bom: true });

/**
 * Like `toCsv`, but streamed. A failure destroys the stream, so an incomplete file never looks complete.
 * `notes` is called after the last row, and each note becomes a row.
 */
export function csvStream<Row>(
  columns: Columns<Row>,
  rows: AsyncIterable<Row>,
  notes?: () => Promise<string[]>,
): Readable {
  const cells = Object.values(columns);
  async function* lines(): AsyncGenerator<string> {
    yield toCsv([Object.keys(columns)]);
    for await (const row of rows) yield stringify([cells.map((cell) => cell(row))], LAYOUT);
    for (const note of (await notes?.()) ?? [])
      yield stringify([cells.map((_, index) => (index === 0 ? note : null))], LAYOUT);
  }
  return Readable.from(lines(), { objectMode: false });
}

/** `name` is not escaped, so it must never contain a user's text. */
export function asDownload(reply: FastifyReply, name: string, type: string): FastifyReply {
  return reply.type(type).header('content-disposition', `attachment; filename="${name}"`);
}

export function sendCsv(
  reply: FastifyReply,
  name: string,
  table: readonly Cell[][] | Readable | Uint8Array,
): FastifyReply {
  const isMade = table instanceof Readable || table instanceof Uint8Array;
  return asDownload(reply, name, CSV).send(isMade ? table : Buffer.from(toCsv(table)));
}
