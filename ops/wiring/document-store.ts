import { join } from 'node:path';
import { folderStore } from '#workers/documents/folder-store.ts';
import type { Incoming } from '#workers/documents/incoming.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import type { Settings } from '../settings/settings.ts';

export async function openDocumentStore({ bucket, dataDir }: Settings): Promise<DocumentStore> {
  if (!bucket) return folderStore(join(dataDir, 'documents'));
  // The S3 client is large, so only an office with a bucket loads it.
  const { bucketStore } = await import('#workers/documents/bucket-store.ts');
  return bucketStore(bucket);
}

export function incomingOf({ dataDir, diskReserveBytes }: Settings): Incoming {
  return { folder: join(dataDir, 'documents', 'incoming'), reserveBytes: diskReserveBytes };
}
