import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { readWholeLog } from '#event-store/testing/events.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { textEntry, writeArchive } from './archive.ts';
import { backUp } from './back-up.ts';
import { checkBackup } from './check-backup.ts';
import { restore } from './restore.ts';
import { newStores } from './testing/stores.ts';

const never = new AbortController().signal;
const newPath = () => join(temporaryFolder(), 'office.tar.gz');

async function backupOf(source) {
  const path = newPath();
  await backUp(source, path, never);
  return path;
}

const restoreInto = async (target, path) =>
  restore(target, await checkBackup(path, target.migrations), never);
const logOf = async ({ store }) => (await readWholeLog(store)).map(({ position: _, ...event }) => event);

const shelves = {
  name: 'shelves-001-tables',
  sql: `
    create type finish as enum ('oak', 'pine');
    create table shelves (id bigint generated always as identity primary key, label text, finish finish);
    insert into shelves (label) values ('From the migration');
    create table "Books" (
      shelf bigint not null references shelves, cover bytea, notes jsonb, tags text[], price numeric,
      shelved_at timestamptz, due date, loan interval, tag_count int generated always as (cardinality(tags)) stored
    );
    create sequence tickets;`,
};

test("a later feature's tables come back exactly, without being listed anywhere", async () => {
  const [source, target] = [await newStores([shelves]), await newStores([shelves])];
  await source.query(`
    delete from shelves;
    insert into shelves (label, finish) select 'Shelf ' || n, 'oak' from generate_series(1, 1200) n;
    insert into "Books" values
      (1201, '\\x00ff', 'null', '{"a,b",NULL,"\\"é\\n"}', 12345678901234567890.10, '2027-03-01 10:00:00.123456+00', '2027-03-04', '-1 day 2 hours'),
      (2, null, null, null, null, null, null, null);
    select setval('tickets', 9007199254740993)`);
  await restoreInto(target, await backupOf(source));

  for (const table of ['shelves', '"Books"']) {
    const all = `select t::text from ${table} t order by 1`;
    expect(await target.query(all)).toEqual(await source.query(all));
  }
  expect(
    await target.query(`insert into shelves default values returning id, nextval('tickets') as ticket`),
  ).toEqual([{ id: '1202', ticket: '9007199254740994' }]);
  await expect(target.query('insert into "Books" (shelf) values (0)')).rejects.toThrow('foreign key');
});

test('a later release restores the tables as they were, and then migrates them', async () => {
  const later = {
    name: 'shelves-002-titles',
    sql: `alter table shelves rename to cases; alter table cases add title text;
      update cases set title = upper(label); alter table cases drop label, alter title set not null`,
  };
  const [source, target] = [await newStores([shelves]), await newStores([shelves, later])];
  await source.query(`update shelves set label = 'Deeds'`);
  await restoreInto(target, await backupOf(source));
  expect(await target.query('select title from cases')).toEqual([{ title: 'DEEDS' }]);
});

test("an earlier release refuses a later one's backup", async () => {
  const [source, target] = [await newStores([shelves]), await newStores()];
  await expect(restoreInto(target, await backupOf(source))).rejects.toThrow('made by a newer release');

  const path = newPath();
  await writeArchive(path, [textEntry('backup.json', '{"format": 3}')], never);
  await expect(restoreInto(target, path)).rejects.toThrow('made by a newer release');
});

test("another application's table is named and left out, and one in the target is left alone", async () => {
  const [source, target] = [await newStores(), await newStores()];
  await source.query('create table theirs as select 1 as n');
  await target.query('create table theirs as select 2 as n');
  expect(await restoreInto(target, await backupOf(source))).toEqual(['theirs']);
  expect(await target.query('select n from theirs')).toEqual([{ n: 2 }]);
});

test('events near the largest size come back, in their order', async () => {
  const [source, target] = [await newStores(), await newStores()];
  for (const stream of 'aaabab') await source.note(stream, 1, { text: 'é'.repeat(440_000) });
  await restoreInto(target, await backupOf(source));
  expect((await logOf(target)).map(({ hash }) => hash)).toEqual(
    (await logOf(source)).map(({ hash }) => hash),
  );
});

test('no server starts on a restore that was cut off, and only the same backup finishes it', async () => {
  const [source, target] = [await newStores(), await newStores()];
  for (let n = 0; n < 60; n++) await source.note(n % 7, 20);
  const [path, another] = [await backupOf(source), await backupOf(source)];

  let appends = 0;
  const append = (events) =>
    ++appends > 30 ? Promise.reject(new StoreUnavailable()) : target.store.append(events);
  await expect(restoreInto({ ...target, store: { ...target.store, append } }, path)).rejects.toThrow(
    StoreUnavailable,
  );
  expect((await logOf(target)).length).toBeGreaterThan(0);
  const start = () => startProduct({ env: { DATABASE_URL: target.url }, store: 'postgres' });
  await expect(start()).rejects.toThrow('A restore into this database did not finish');
  await expect(restoreInto(target, another)).rejects.toThrow('part of another restore');

  await restoreInto(target, path);
  expect(await logOf(target)).toEqual(await logOf(source));
  await (await start()).stop();
  await expect(restoreInto(target, path)).rejects.toThrow('needs empty stores');
});

test.each([
  ['an event', (target) => target.note('a')],
  [
    'a user',
    (target) => target.query(`insert into identity_users values (gen_random_uuid(), 'a@example.com', '')`),
  ],
  [
    'views of a log elsewhere',
    (target) => target.query(`insert into view_checkpoint values (true, 'other', '7')`),
  ],
])('stores that hold %s are refused', async (_, fill) => {
  const [source, target] = [await newStores(), await newStores()];
  await fill(target);
  await expect(restoreInto(target, await backupOf(source))).rejects.toThrow('needs empty stores');
  expect(await target.query('select from unfinished_restore')).toEqual([]);
});
