import { createHash } from 'node:crypto';
import type { Damage } from '#workers/documents/damage.ts';
import { freeBytes } from '#workers/documents/disk.ts';
import { StorageUnavailable } from '#workers/documents/faults.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { describeDamage, explainStorage, type Held, type Holdings } from '../verify/held-content.ts';
import type { Part } from './format.ts';

interface DocumentCopier {
  /** Yields the content not yet copied. Returns whether any was newly found missing. */
  parts(): AsyncGenerator<Part, boolean>;
  /** For the content that the log now refers to: how much was copied intact, and a line for each failure. */
  outcome(): { documents: number; damaged: string[] };
}

export function outcomeOf(
  held: Map<string, Held>,
  stateOf: (path: string) => Damage | 'sound' | undefined,
): { documents: number; damaged: string[] } {
  const damaged = [...held].flatMap(([path, content]) => {
    const state = stateOf(path) ?? 'missing';
    return state === 'sound' ? [] : describeDamage(content, state);
  });
  return { documents: held.size - damaged.length, damaged };
}

/** Altered content is copied as it is, since it may be the last copy. `room` is where the backup is written. */
export function copyDocuments(
  store: DocumentStore,
  holdings: Holdings,
  room: { folder: string; reserveBytes: number },
): DocumentCopier {
  const states = new Map<string, Damage | 'sound'>();

  async function* judged(
    path: string,
    sha256: string,
    body: AsyncIterable<Uint8Array>,
  ): AsyncGenerator<Uint8Array> {
    const hash = createHash('sha256');
    try {
      for await (const chunk of body) {
        hash.update(chunk);
        yield chunk;
      }
    } catch (error) {
      explainStorage(new StorageUnavailable(error));
    }
    states.set(path, hash.digest('hex') === sha256 ? 'sound' : 'altered');
  }

  return {
    async *parts(): AsyncGenerator<Part, boolean> {
      let missedSome = false;
      for (const [path, held] of holdings.worthKeeping()) {
        const earlier = states.get(path);
        if (earlier && earlier !== 'missing') continue;
        if ((await freeBytes(room.folder)) - held.size < room.reserveBytes)
          throw new SetupError(
            `The backup was given up: it would leave less than DISK_RESERVE_MB free in ${room.folder}.`,
          );
        const stored = await store.open(held).catch(explainStorage);
        if (!stored) {
          missedSome ||= !earlier;
          states.set(path, 'missing');
          continue;
        }
        try {
          yield { kind: 'content', path, size: stored.size, content: judged(path, held.sha256, stored.body) };
        } finally {
          stored.body.destroy();
        }
      }
      return missedSome;
    },
    outcome: () => outcomeOf(holdings.held(), (path) => states.get(path)),
  };
}
