import { stringify } from 'csv-stringify/sync';
import type { FastifyReply } from 'fastify';

export type Cell = string | number | null;

// A spreadsheet runs text that starts like this, even after spaces, and in its full-width forms too.
const STARTS_LIKE_A_FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

/** CSV that Excel opens as UTF-8, and in which text stays text. */
export function toCsv(rows: readonly Cell[][]): string {
  const asText = (text: string): string => (STARTS_LIKE_A_FORMULA.test(text) ? `'${text}` : text);
  return stringify([...rows], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\n\r;\t]/,
    cast: { string: asText },
  });
}

/** `name` is ours, never a user's text. */
export function asDownload(reply: FastifyReply, name: string, type: string): FastifyReply {
  return reply.type(type).header('content-disposition', `attachment; filename="${name}"`);
}

export function sendCsv(reply: FastifyReply, name: string, rows: readonly Cell[][]): FastifyReply {
  return asDownload(reply, name, 'text/csv; charset=utf-8').send(Buffer.from(toCsv(rows)));
}
