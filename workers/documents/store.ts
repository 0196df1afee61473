import type { Readable } from 'node:stream';

/**
 * Content is kept by its hash, apart for each contract. So one stream of the log says whether it is still
 * wanted, and a withdrawal on one contract can never take another's copy.
 */
export interface ContentKey {
  contractId: string;
  sha256: string;
}

/** A whole file in the incoming folder. */
export interface Received {
  path: string;
  size: number;
  sha256: string;
}

export interface StoredContent {
  size: number;
  /** Read it to its end, or destroy it. */
  body: Readable;
}

/** Each method throws `StorageUnavailable` when the store cannot be reached or written. */
export interface DocumentStore {
  /** Durable when it returns, and never seen in part. It replaces what the key held, which mends a damaged copy. */
  put(contractId: string, file: Received): Promise<void>;
  /** Undefined for content that is absent, or that alone cannot be read. */
  open(key: ContentKey): Promise<StoredContent | undefined>;
  /** Content that is not there is no error. */
  remove(key: ContentKey): Promise<void>;
}

/** Both parts may come from a backup or from a log that was tampered with. */
export const isContentKey = ({ contractId, sha256 }: ContentKey): boolean =>
  /^[0-9a-f-]{36}\/[0-9a-f]{64}$/.test(`${contractId}/${sha256}`);

export function pathOf(key: ContentKey): string {
  if (!isContentKey(key)) throw new Error('A document has a malformed contract id or hash.');
  return `${key.contractId}/${key.sha256}`;
}
