import { randomUUID } from 'node:crypto';
import pg from 'pg';
import pino from 'pino';
import { connect } from '../database/connect.ts';
import { migrate } from '../database/migrate.ts';

export const silentLogger = pino({ level: 'silent' });

async function onServer(statement) {
  const client = new pg.Client(process.env.TEST_DATABASE_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** A new database on the test run's Postgres, with the given migrations applied. */
export async function createTestDatabase(migrations = []) {
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  await onServer(`create database ${name}`);
  const url = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: `/${name}` }).href;
  const connection = connect(url, silentLogger);
  if (migrations.length > 0) await migrate(connection.db, migrations);
  return {
    url,
    pool: connection.pool,
    db: connection.db,
    async drop() {
      await connection.close();
      await onServer(`drop database ${name} with (force)`);
    },
  };
}
