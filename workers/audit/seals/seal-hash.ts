import { hash } from 'node:crypto';
import { signedBytes } from '../../history/signed-file.ts';

/** What a seal's hash and timestamp cover: all of its file but those two and the signature. */
export function sealedBytes(file: object): Buffer {
  const {
    hash: _hash,
    timestamp: _timestamp,
    signature: _signature,
    ...sealed
  }: Record<string, unknown> = { ...file };
  return signedBytes(sealed);
}

export const sealHash = (file: object): string => hash('sha256', sealedBytes(file));
