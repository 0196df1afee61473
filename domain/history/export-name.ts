import type { ExportFormat } from '../contracts/activity/export-formats.ts';
import { type Address, formatStreet } from '../places/address.ts';

/** The street's words in plain ASCII, safe for a header or a file name. */
export function plainWordsOf(address: Address): string[] {
  const plain = formatStreet(address).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return plain.slice(0, 60).match(/[a-z0-9]+/g) ?? [];
}

/** `history-4120-e-sample-rd.pdf` */
export function exportName(address: Address, format: ExportFormat): string {
  return `${['history', ...plainWordsOf(address)].join('-')}.${format}`;
}
