import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createTestDatabase } from '#ops/testing/database.ts';
import { describeEventStore } from '../testing/conformance.ts';
import { newStream, sealed } from '../testing/events.ts';
import { eventLogMigrations } from './migrations.ts';
import { postgresEventStore } from './postgres-event-store.ts';

describeEventStore('Postgres', async () => {
  const database = await createTestDatabase(eventLogMigrations);
  return { connect: () => postgresEventStore(database.pool), close: database.drop };
});

describe('the log in Postgres', () => {
  let database;
  let store;
  beforeAll(async () => {
    database = await createTestDatabase(eventLogMigrations);
    store = postgresEventStore(database.pool);
    await store.append(sealed(newStream(), [{}]));
  });
  afterAll(() => database.drop());

  test.each([`update events set data = '{}'`, 'delete from events', 'truncate events'])(
    'the database refuses: %s',
    async (statement) => {
      await expect(database.pool.query(statement)).rejects.toThrow(
        'Stored events cannot be changed or removed.',
      );
    },
  );

  test('appends that arrive together share a commit', async () => {
    const streams = Array.from({ length: 20 }, newStream);
    await Promise.all(streams.map((stream) => store.append(sealed(stream, [{}]))));
    const { rows } = await database.pool.query(
      'select distinct xmin::text from events where stream = any($1)',
      [streams],
    );
    expect(rows).toHaveLength(1);
  });

  test('an append that Postgres refuses does not fail its batch', async () => {
    const appends = Array.from({ length: 4 }, () => sealed(newStream(), [{}]));
    appends[2][0].id = 'not a uuid';
    const results = await Promise.allSettled(appends.map((events) => store.append(events)));
    expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'fulfilled']);
  });
});
