import { createHash } from 'node:crypto';
import { StorageUnavailable } from './faults.ts';
import type { ContentKey, DocumentStore } from './store.ts';

export type Damage = 'missing' | 'altered';

export const DAMAGE_WORDS: Record<Damage, string> = {
  missing: 'is missing or cannot be read',
  altered: 'was altered',
};

export async function sha256Of(content: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of content) hash.update(chunk);
  return hash.digest('hex');
}

/** Reads and hashes the whole content. An interrupted read is an outage, not damage. */
export async function damageOf(store: DocumentStore, key: ContentKey): Promise<Damage | undefined> {
  const stored = await store.open(key);
  if (!stored) return 'missing';
  const sha256 = await sha256Of(stored.body).catch((error) => Promise.reject(new StorageUnavailable(error)));
  return sha256 === key.sha256 ? undefined : 'altered';
}
