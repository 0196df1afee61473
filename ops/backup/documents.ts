import { createHash } from 'node:crypto';
import type { Damage } from '#workers/documents/damage.ts';
import { freeBytes } from '#workers/documents/disk.ts';
import { StorageUnavailable } from '#workers/documents/faults.ts';
import type { ContentKey, DocumentStore } from '#workers/documents/store.ts';
import { describeDamage, explainStorage, type Held, type Holdings } from '../verify/held-content.ts';
import type { Part } from './format.ts';
import { outOfRoom, type SharedFolder } from './shared-folder.ts';

const KEYS_AT_ONCE = 5000;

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

/**
 * Altered content is copied as it is, since it may be the last copy. `room` is where the backup is written.
 * With `shared`, only a damaged document goes into the file: its shared copy if that is intact, so that the last
 * good copy is never the only one.
 */
export function copyDocuments(
  store: DocumentStore,
  holdings: Holdings,
  room: { folder: string; reserveBytes: number },
  signal: AbortSignal,
  shared?: SharedFolder,
): DocumentCopier {
  /** Of the live documents. */
  const states = new Map<string, Damage | 'sound'>();
  const rescued = new Set<string>();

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
    if (!rescued.has(path)) states.set(path, hash.digest('hex') === sha256 ? 'sound' : 'altered');
  }

  async function* content(path: string, held: Held, from: DocumentStore): AsyncGenerator<Part> {
    if ((await freeBytes(room.folder)) - held.size < room.reserveBytes) throw outOfRoom(room.folder);
    const stored = await from.open(held).catch(explainStorage);
    if (!stored) return void states.set(path, 'missing');
    try {
      yield { kind: 'content', path, size: stored.size, content: judged(path, held.sha256, stored.body) };
    } finally {
      stored.body.destroy();
    }
  }

  /** Returns whether the shared folder has a copy, intact or not. */
  async function* share(path: string, held: Held, to: SharedFolder): AsyncGenerator<Part, boolean> {
    const { live, copy } = await to.update(held);
    states.set(path, live ?? 'sound');
    if (live && !copy) rescued.add(path);
    if (live) yield* content(path, held, copy ? store : to.store);
    return copy !== 'missing';
  }

  return {
    async *parts(): AsyncGenerator<Part, boolean> {
      let missedSome = false;
      const keys: ContentKey[] = [];
      for (const [path, held] of holdings.worthKeeping()) {
        signal.throwIfAborted();
        const earlier = states.get(path);
        if ((earlier && earlier !== 'missing') || rescued.has(path)) continue;
        if (!shared) yield* content(path, held, store);
        else if (yield* share(path, held, shared))
          keys.push({ contractId: held.contractId, sha256: held.sha256 });
        missedSome ||= !earlier && states.get(path) === 'missing';
      }
      while (keys.length > 0) yield { kind: 'shared', keys: keys.splice(0, KEYS_AT_ONCE) };
      return missedSome;
    },
    outcome: () => outcomeOf(holdings.held(), (path) => states.get(path)),
  };
}
