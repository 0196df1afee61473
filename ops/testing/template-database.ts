import { tmpdir } from 'node:os';
import { readSettings } from '../settings/settings.ts';
import { openStores } from '../wiring/stores.ts';
import { createTestDatabase, silentLogger } from './database.ts';
import { createKeyedDatabase } from './keyed-database.ts';
import { onServer } from './postgres-server.ts';

/** The first test that needs the template builds it, as a first start would. Other workers wait for the lock. */
async function ensureTemplate(server, template) {
  await server.query('select pg_advisory_lock(hashtext($1))', [template]);
  const { rowCount } = await server.query('select from pg_database where datname = $1', [template]);
  if (rowCount > 0) return;
  const draft = await createKeyedDatabase();
  const settings = readSettings({ DATA_DIR: tmpdir(), DATABASE_URL: draft.url });
  const stores = await openStores(settings, silentLogger, () => {});
  await Promise.all([stores.close(), draft.close()]);
  await server.query(`alter database ${draft.name} rename to ${template}`);
}

/** A new database with every table, every view and a key for tokens, for a product whose log is in Postgres. */
export async function copyTemplateDatabase() {
  const template = process.env.TEST_TEMPLATE_DATABASE;
  await onServer((server) => ensureTemplate(server, template));
  return createTestDatabase([], template);
}
