import { z } from 'zod';
import type { Document } from '#domain/contracts/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contracts/document-events.ts';
import { isAsSealed } from '#event-store/chain.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { parseStream } from '#event-store/streams.ts';
import { DAMAGE_WORDS, type Damage } from '#workers/documents/damage.ts';
import { DiskNearlyFull, StorageUnavailable } from '#workers/documents/faults.ts';
import { type ContentKey, isContentKey, pathOf } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';

/** Content that the log says the store must have. */
export interface Held extends ContentKey {
  size: number;
  /** Descriptions of the document versions that have this content. */
  names: string[];
}

export interface Holdings {
  see(events: readonly SealedEvent[]): void;
  /** As of the last event seen, by `pathOf`. */
  held(): Map<string, Held>;
  /** `held`, plus content that altered events refer to. If the latter is missing, that is not a fault. */
  worthKeeping(): Map<string, Held>;
}

const uploadSchema = z.object({ sha256: z.string(), size: z.int().catch(0) }).catch({ sha256: '', size: 0 });

function heldIn(documentsOf: Map<string, Document[]>): Map<string, Held> {
  const held = new Map<string, Held>();
  for (const [contractId, documents] of documentsOf) {
    for (const { sha256, size, name, number, withdrawal } of documents.flatMap(({ versions }) => versions)) {
      if (withdrawal || !isContentKey({ contractId, sha256 })) continue;
      const path = pathOf({ contractId, sha256 });
      const names = [...(held.get(path)?.names ?? []), `version ${number} of "${name}"`];
      held.set(path, { contractId, sha256, size, names });
    }
  }
  return held;
}

/** Follows the documents through a log, page by page. It needs no view, so it works on a backup too. */
export function trackDocuments(): Holdings {
  const documentsOf = new Map<string, Document[]>();
  const doubtful = new Map<string, Held>();
  return {
    see(events): void {
      for (const event of events) {
        const { id } = parseStream(event.stream);
        if (typeof event.data !== 'object' || event.data === null) continue;
        // Altered events are not trusted here. The chain check reports them.
        if (isDocumentEvent(event) && isAsSealed(event))
          documentsOf.set(id, applyDocumentEvent(documentsOf.get(id) ?? [], event));
        if (!('upload' in event.data)) continue;
        const content = { contractId: id, ...uploadSchema.parse(event.data.upload), names: [] };
        const isPlaced = documentsOf
          .get(id)
          ?.some(({ versions }) => versions.some(({ sha256 }) => sha256 === content.sha256));
        if (!isPlaced && isContentKey(content)) doubtful.set(pathOf(content), content);
      }
    },
    held: () => heldIn(documentsOf),
    worthKeeping: () => new Map([...doubtful, ...heldIn(documentsOf)]),
  };
}

export function describeDamage({ contractId, sha256, names }: Held, damage: Damage): string {
  return `contract-${contractId}: the content of ${names.join(' and ')} ${DAMAGE_WORDS[damage]} (SHA-256 ${sha256}).`;
}

/** Shows the operator the store's own error, which users never see. */
export function explainStorage(error: unknown): never {
  if (error instanceof DiskNearlyFull)
    throw new SetupError('DATA_DIR has less than DISK_RESERVE_MB free. Make room, and run this again.');
  if (!(error instanceof StorageUnavailable)) throw error;
  const said = error.cause instanceof Error ? error.cause.message || error.cause.name : String(error.cause);
  throw new SetupError(`The document store cannot be used (${said}). Check DATA_DIR and the S3_ settings.`);
}
