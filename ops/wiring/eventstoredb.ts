import { type EventStore, StoreUnavailable } from '#event-store/event-store.ts';
import { type ConnectionOptions, nodeName } from '#event-store/eventstoredb/connection-string.ts';
import { eventStoreDbEventStore } from '#event-store/eventstoredb/eventstoredb-event-store.ts';
import { explainFailure } from '#event-store/eventstoredb/explain-failure.ts';
import { SetupError } from '../setup-error.ts';

/** Connects to the log, or throws a readable error. */
export async function openEventStoreDb(address: ConnectionOptions): Promise<EventStore> {
  const store = eventStoreDbEventStore(address);
  try {
    await store.identity();
    return store;
  } catch (error) {
    await store.close();
    if (!(error instanceof StoreUnavailable)) throw error;
    const server = `EventStoreDB at ${address.nodes.map(nodeName).join(', ')}`;
    throw new SetupError(
      `${server} ${explainFailure(error.cause, address)}. Check the server and EVENTSTORE_URL.`,
    );
  }
}
