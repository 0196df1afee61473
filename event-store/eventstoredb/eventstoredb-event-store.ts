import { type EventStore, LOG_START, type Position, type StoredEvent } from '../event-store.ts';
import { readInOrder } from '../read-in-order.ts';
import { createWatchers } from '../watchers.ts';
import { appendEvents } from './append.ts';
import { appendDamagedEvent } from './append-damaged.ts';
import { connectToLog } from './connection.ts';
import type { ConnectionOptions } from './connection-string.ts';
import { logReader } from './read-log.ts';
import { fromRecords } from './records.ts';
import { subscribe } from './subscription.ts';

const STREAM_PAGE = 250;

/** The log in EventStoreDB. It connects at its first call. */
export function eventStoreDbEventStore(address: ConnectionOptions): EventStore {
  const connection = connectToLog(address);
  // With a dot as separator, the server's `$by_category` yields `countdown.contract` and so on.
  const prefix = `${address.streamPrefix}.`;
  const { readAll, head } = logReader(connection, prefix);
  const watchers = createWatchers((onSignal) => subscribe({ connection, prefix, head, onSignal }));

  return {
    async append(events): Promise<Position> {
      const position = await appendEvents(connection, prefix, events);
      watchers.signal();
      return position;
    },

    appendDamaged: (event) => appendDamagedEvent(connection, prefix, event),

    async readStream(stream, afterVersion = 0): Promise<StoredEvent[]> {
      const events: StoredEvent[] = [];
      // In pages, so that one short deadline fits a stream of any length.
      for (let from = afterVersion; ; from += STREAM_PAGE) {
        const page = { fromRevision: BigInt(from), maxCount: STREAM_PAGE };
        const records = await connection.use((client) =>
          client.collect(client.readStream(prefix + stream, page)),
        );
        events.push(...fromRecords(records, prefix));
        if (records.length < STREAM_PAGE) return events.sort((one, other) => one.version - other.version);
      }
    },

    readAll,
    replay: (upTo, pageSize) => readInOrder({ readAll }, LOG_START, upTo, pageSize),
    head,
    watch: watchers.add,
    identity: connection.identity,

    close(): Promise<void> {
      watchers.stop();
      return connection.close();
    },
  };
}
