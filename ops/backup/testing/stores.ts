import { onTestFinished } from 'vitest';
import { seal } from '#event-store/chain.ts';
import { systemClock } from '#event-store/clock.ts';
import { postgresEventStore } from '#event-store/postgres/postgres-event-store.ts';
import { createTestDatabase } from '../../testing/database.ts';
import { MIGRATIONS } from '../../wiring/schema.ts';

/** A database and its log, as a release with these further migrations has them. Gone when the test ends. */
export async function newStores(further = [], otherStore?) {
  const migrations = [...MIGRATIONS, ...further];
  const { url, db, pool, drop } = await createTestDatabase(migrations);
  onTestFinished(drop);
  const store = otherStore ?? postgresEventStore(pool);
  return {
    url,
    db,
    store,
    migrations,
    settings: { diskReserveBytes: 0 },
    clock: systemClock,
    query: async (text) => (await pool.query(text)).rows,
    /** Appends events that no view reads. */
    async note(stream, count = 1, data = {}) {
      const envelope = {
        stream: `note-${stream}`,
        commandId: 'test',
        actor: { kind: 'system' },
        actingFor: null,
        recordedAt: systemClock(),
      };
      const last = (await store.readStream(envelope.stream)).at(-1);
      await store.append(seal(Array(count).fill({ type: 'Noted', data }), envelope, last));
    },
  };
}
