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

/** CSV that Excel opens as UTF-8, and in which text stays text. */
export const toCsv = (rows: readonly Cell[][]): string => stringify([...rows], { ...LAYOUT, bom: true });

/**
 * The same, made as it is read. A failure breaks the stream, so a file that lacks rows never looks whole.
 * `notes` is asked after the last row, and each of its lines becomes a row of its own.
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

/** `name` is ours, never a user's text. */
export function asDownload(reply: FastifyReply, name: string, type: string): FastifyReply {
  return reply.type(type).header('content-disposition', `attachment; filename="${name}"`);
}

export function sendCsv(
  reply: FastifyReply,
  name: string,
  table: readonly Cell[][] | Readable,
): FastifyReply {
  return asDownload(reply, name, CSV).send(table instanceof Readable ? table : Buffer.from(toCsv(table)));
}
