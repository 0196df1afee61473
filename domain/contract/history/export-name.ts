import type { ExportFormat } from '../../activity/export-formats.ts';
import { type Address, formatStreet } from '../../places/address.ts';

/** `history-4120-e-sample-rd.pdf`. It holds nothing that a header or a file system could take amiss. */
export function exportName(address: Address, format: ExportFormat): string {
  const plain = formatStreet(address).normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return `${['history', ...(plain.slice(0, 60).match(/[a-z0-9]+/g) ?? [])].join('-')}.${format}`;
}
