import { randomUUID } from 'node:crypto';
import pg from 'pg';

export const newDatabaseName = () => `test_${randomUUID().replaceAll('-', '')}`;

/** Does `work` on a connection of its own to the test run's Postgres. */
export async function onServer(work) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}
