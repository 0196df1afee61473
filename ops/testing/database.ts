import pino from 'pino';
import { connect } from '../database/connect.ts';
import { migrate } from '../database/migrate.ts';
import { newDatabaseName, onServer } from './postgres-server.ts';

export const silentLogger = pino({ level: 'silent' });

/** A new database on the test run's Postgres: a copy of `template`, with the given migrations applied. */
export async function createTestDatabase(migrations = [], template = 'template1') {
  const name = newDatabaseName();
  await onServer((server) => server.query(`create database ${name} template ${template}`));
  const url = Object.assign(new URL(process.env.TEST_DATABASE_URL), { pathname: `/${name}` }).href;
  const connection = connect(url, silentLogger);
  if (migrations.length > 0) await migrate(connection.db, migrations);
  return {
    name,
    url,
    pool: connection.pool,
    db: connection.db,
    close: connection.close,
    async drop() {
      await connection.close();
      await onServer((server) => server.query(`drop database ${name} with (force)`));
    },
  };
}
