import { contractAggregate } from '#domain/contracts/evolve.ts';
import type { EventStore } from '#event-store/event-store.ts';
import { streamName } from '#event-store/streams.ts';
import { damageOf } from '#workers/documents/damage.ts';
import { type DocumentStore, pathOf } from '#workers/documents/store.ts';
import { describeDamage, explainStorage, type Held, trackDocuments } from './held-content.ts';

async function isStillHeld(store: EventStore, content: Held): Promise<boolean> {
  const latest = trackDocuments();
  latest.see(await store.readStream(streamName(contractAggregate, content.contractId)));
  return latest.held().has(pathOf(content));
}

/** Rehashes all content, and yields a line for each item that does not match the log. */
export async function* documentFaults(
  held: Iterable<Held>,
  { store, documents }: { store: EventStore; documents: DocumentStore },
  signal?: AbortSignal,
): AsyncGenerator<string> {
  for (const content of held) {
    signal?.throwIfAborted();
    const damage = await damageOf(documents, content).catch(explainStorage);
    // It may have been withdrawn since the log was read.
    if (damage && (await isStillHeld(store, content))) yield describeDamage(content, damage);
  }
}
