import type { Readable } from 'node:stream';

/**
 * Content is stored by hash, separately for each contract. So one stream decides whether it is still needed,
 * and withdrawing it from one contract never deletes another contract's copy.
 */
export interface ContentKey {
  contractId: string;
  sha256: string;
}

/** A completely received file in the incoming folder. */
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
  /** Atomic, and durable on return. It overwrites existing content, which repairs a damaged copy. */
  put(contractId: string, file: Received): Promise<void>;
  /** Undefined if the content is missing, or if this one file is unreadable. */
  open(key: ContentKey): Promise<StoredContent | undefined>;
  /** Succeeds if the content is already gone. */
  remove(key: ContentKey): Promise<void>;
}

/** The key becomes a path, and may come from a backup or a log that was tampered with. */
export const isContentKey = ({ contractId, sha256 }: ContentKey): boolean =>
  /^[0-9a-f-]{36}\/[0-9a-f]{64}$/.test(`${contractId}/${sha256}`);

export function pathOf(key: ContentKey): string {
  if (!isContentKey(key)) throw new Error('A document has a malformed contract id or hash.');
  return `${key.contractId}/${key.sha256}`;
}
