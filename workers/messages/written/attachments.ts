import { createHash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import type { Attached } from '#domain/messages/attachments.ts';
import type { DocumentStore } from '../../documents/store.ts';
import type { Letter } from '../../outbox/letter.ts';

/** The documents' content, or the name of the first whose stored copy is missing or altered. */
export async function readAttachments(
  store: DocumentStore,
  contractId: string,
  attached: readonly Attached[],
): Promise<{ files: NonNullable<Letter['attachments']> } | { damaged: string }> {
  const files = [];
  for (const { name, mediaType, sha256 } of attached) {
    const stored = await store.open({ contractId, sha256 });
    const content = stored && (await buffer(stored.body));
    if (!content || createHash('sha256').update(content).digest('hex') !== sha256) return { damaged: name };
    files.push({ filename: name, contentType: mediaType, content });
  }
  return { files };
}
