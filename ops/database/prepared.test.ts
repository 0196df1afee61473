import { sql } from 'kysely';
import { afterAll, expect, test, vi } from 'vitest';
import { lookup, prepared } from '#projections/database.ts';
import { createLogger } from '../logger.ts';
import { createTestDatabase } from '../testing/database.ts';
import { connect } from './connect.ts';
import { MAX_PREPARED } from './prepared.ts';

const database = await createTestDatabase();
const { db, close } = connect(database.url, createLogger('silent'));
afterAll(async () => {
  await close();
  await database.drop();
});

const plansKept = async () => (await sql`select from pg_prepared_statements`.execute(db)).rows.length;

test('only a marked statement is prepared, and a connection keeps only so many', async () => {
  for (const value of [1, 2]) {
    await sql`select ${value}::int as plain`.execute(db);
    expect((await prepared(sql`select ${value}::int as marked`).execute(db)).rows).toEqual([
      { marked: value },
    ]);
  }
  expect(await plansKept()).toBe(1);
  for (let each = 0; each < MAX_PREPARED + 5; each++)
    await prepared(sql`select ${sql.lit(each)}`).execute(db);
  expect(await plansKept()).toBe(5);
});

test('lookups that are asked together share a query, get their own rows, and remember nothing', async () => {
  await sql`create table pets as select * from (values ('a', 1), ('b', 2), ('a', 3)) as pets (owner, pet)`.execute(
    db,
  );
  const rowsFor = vi.fn(
    (owners) => sql`select owner as asked, pet from pets where owner = any(${owners}) order by pet`,
  );
  const find = lookup(rowsFor);
  const petsOf = async (owner) => (await find(db, owner)).map(({ pet }) => pet);
  expect(await Promise.all(['a', 'b', 'c', 'a'].map(petsOf))).toEqual([[1, 3], [2], [], [1, 3]]);
  expect(rowsFor).toHaveBeenCalledOnce();
  await sql`delete from pets where pet = 1`.execute(db);
  expect(await petsOf('a')).toEqual([3]);
});
