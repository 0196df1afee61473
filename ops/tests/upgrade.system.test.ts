import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { migrate } from '../database/migrate.ts';
import { releaseName, restorerName, withApplicationName } from '../database/presence.ts';
import { SetupError } from '../setup-error.ts';
import { createTestDatabase } from '../testing/database.ts';
import { startProduct } from '../testing/product.ts';
import { MIGRATIONS, VIEWS } from '../wiring/schema.ts';

async function newDatabase() {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  return { ...database, start: () => startProduct({ env: { DATABASE_URL: database.url } }) };
}

test('of eight that migrate a new database at once, one applies each migration', async () => {
  const { db, pool } = await newDatabase();
  await Promise.all(Array.from({ length: 8 }, () => migrate(db, MIGRATIONS)));
  expect((await pool.query('select from migrations')).rowCount).toBe(MIGRATIONS.length);
});

test('a migration that fails takes the others with it', async () => {
  const { db, pool } = await newDatabase();
  await expect(migrate(db, [...MIGRATIONS, { name: 'z-001', sql: 'select 1 / 0' }])).rejects.toThrow(
    'by zero',
  );
  expect((await pool.query(`select to_regclass('events') as events`)).rows).toEqual([{ events: null }]);
});

test.each([
  ['an unknown migration', `insert into migrations values ('z-001-later', '2099-01-01T00:00:00.000Z')`],
  ['a view of a higher version', `update view_versions set version = version + 1 where name = 'open_tasks'`],
  ['an unknown view', `create table later (); insert into view_versions values ('later', 1)`],
])('a database with %s is refused as newer', async (_, upgrade) => {
  const { pool, start } = await newDatabase();
  await (await start()).stop();
  await pool.query(upgrade);
  const refusal = await start().catch((error) => error);
  expect(refusal).toBeInstanceOf(SetupError);
  expect(refusal.message).toMatch(/^This database was upgraded by a newer release/);
});

test.each([
  ['a release with other views', releaseName(MIGRATIONS, VIEWS.slice(1)), 'Another release'],
  ['a release with other tables', releaseName(MIGRATIONS.slice(1), VIEWS), 'Another release'],
  ['a restore', restorerName(), 'A restore is running'],
])('nothing starts or migrates beside %s', async (_, name, complaint) => {
  const { url, start } = await newDatabase();
  const other = new pg.Client(withApplicationName(withApplicationName(url, 'set-by-the-operator'), name));
  await other.connect();
  await expect(start()).rejects.toThrow(complaint);
  expect((await other.query(`select to_regclass('migrations') as found`)).rows).toEqual([{ found: null }]);
  await other.end();
  await (await start()).stop();
});

test("a process can start while another makes and drops a rebuild's schema", async () => {
  const { db, pool, drop } = await createTestDatabase(MIGRATIONS);
  onTestFinished(drop);
  let starting = true;
  const rebuilding = (async () => {
    while (starting) {
      await pool.query('create schema copies; create table copies.a_view (id serial)');
      await pool.query('drop schema copies cascade');
    }
  })();
  try {
    for (let start = 0; start < 100; start++) await expect(migrate(db, MIGRATIONS)).resolves.toBeUndefined();
  } finally {
    starting = false;
    await rebuilding;
  }
});
