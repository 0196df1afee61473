import { sign } from 'node:crypto';
import canonicalize from 'canonicalize';
import type { ExportKey } from './signing-key.ts';

/** The signature covers the file's values in canonical JSON (RFC 8785), so its layout is free to change. */
export function signedBytes(unsigned: object): Buffer {
  return Buffer.from(canonicalize(unsigned) ?? '');
}

export function withSignature(unsigned: object, key: ExportKey): string {
  const signature = sign(null, signedBytes(unsigned), key.privateKey).toString('hex');
  return `${JSON.stringify({ ...unsigned, signature }, null, 2)}\n`;
}
