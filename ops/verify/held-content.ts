import { createHash } from 'node:crypto';
import { DiskNearlyFull, StorageUnavailable } from '#command-api/documents/faults.ts';
import { type ContentKey, pathOf } from '#command-api/documents/store.ts';
import type { Document } from '#domain/contract/documents/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contract/documents/events.ts';
import { isAsSealed } from '#event-store/chain.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import { SetupError } from '../setup-error.ts';

/** Content that the log says the store must have. */
export interface Held extends ContentKey {
  size: number;
  /** The versions that have it, in words. */
  names: string[];
}

export interface Holdings {
  see(events: readonly SealedEvent[]): void;
  /** As of the last event seen, by `pathOf`. */
  held(): Map<string, Held>;
}

/** Follows the documents through a log, page by page. It needs no view, so it works on a backup too. */
export function followDocuments(): Holdings {
  const documentsOf = new Map<string, Document[]>();
  return {
    see(events): void {
      for (const event of events) {
        // An event that was altered is named by the check of its chain, and its word is not taken here.
        if (!isDocumentEvent(event) || !isAsSealed(event)) continue;
        const { id } = parseStream(event.stream);
        documentsOf.set(id, applyDocumentEvent(documentsOf.get(id) ?? [], event));
      }
    },
    held(): Map<string, Held> {
      const held = new Map<string, Held>();
      for (const [contractId, documents] of documentsOf) {
        for (const { sha256, size, name, number, withdrawal } of documents.flatMap(
          ({ versions }) => versions,
        )) {
          if (withdrawal) continue;
          const path = pathOf({ contractId, sha256 });
          const names = [...(held.get(path)?.names ?? []), `version ${number} of "${name}"`];
          held.set(path, { contractId, sha256, size, names });
        }
      }
      return held;
    },
  };
}

export type Damage = 'missing' | 'altered';

export function describeDamage({ contractId, sha256, names }: Held, damage: Damage): string {
  const state = damage === 'missing' ? 'is missing' : 'was altered';
  return `contract-${contractId}: the content of ${names.join(' and ')} ${state} (SHA-256 ${sha256}).`;
}

export async function sha256Of(content: AsyncIterable<Uint8Array>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of content) hash.update(chunk);
  return hash.digest('hex');
}

/** An operator is told what the store itself said, which users are not. */
export function explainStorage(error: unknown): never {
  if (error instanceof DiskNearlyFull)
    throw new SetupError('DATA_DIR has less than DISK_RESERVE_MB free. Make room, and run this again.');
  if (!(error instanceof StorageUnavailable)) throw error;
  const said = error.cause instanceof Error ? error.cause.message || error.cause.name : String(error.cause);
  throw new SetupError(`The document store cannot be used (${said}). Check DATA_DIR and the S3_ settings.`);
}
