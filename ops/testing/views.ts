import { sql } from 'kysely';
import { expect } from 'vitest';
import { fold } from '#domain/aggregate.ts';
import { parseStream } from '#event-store/streams.ts';
import { readWholeLog } from '#event-store/testing/events.ts';
import { withSessionLock } from '#projections/locks.ts';
import { outdated } from '#projections/runner/upgrade/outdated.ts';
import { follows } from '#projections/runner/view.ts';
import { VIEWS } from '../wiring/schema.ts';

async function eachView(db, sourceOf) {
  const tables = {};
  for (const view of VIEWS) {
    const order = sql.join(view.key.map((column) => sql.ref(column)));
    tables[view.name] = (await sql`select * from ${sourceOf(view)} order by ${order}`.execute(db)).rows;
  }
  return tables;
}

/** Every row of every view. */
export const storedViews = (db) => eachView(db, (view) => sql.id(view.name));

/** The rows that folding each whole stream gives, with no projector, cache or difference involved. */
export async function foldedViews(db, store) {
  const streams = new Map();
  for (const event of await readWholeLog(store))
    streams.set(event.stream, [...(streams.get(event.stream) ?? []), event]);
  return eachView(db, (view) => {
    const rows = [...streams].flatMap(([stream, events]) => {
      const { category, id } = parseStream(stream);
      return follows(view, category) ? view.rowsOf(fold(view.aggregate, events), id) : [];
    });
    // Through Postgres, so that the values have the types that stored ones are read with.
    return sql`json_populate_recordset(null::${sql.id(view.name)}, ${JSON.stringify(rows)})`;
  });
}

/** Leaves the database as a release that changed every view finds it. */
export const outdateViews = (db) => sql`update view_versions set version = 0`.execute(db);

/** Resolves once a worker has rebuilt whatever an upgrade took away. */
export const viewsRebuilt = (db) =>
  expect
    .poll(async () => (await outdated(db, VIEWS)).map(({ name }) => name), { timeout: 60_000 })
    .toEqual([]);

/** No worker begins an upgrade's rebuild until `work` has ended. */
export const whileRebuildWaits = (db, work) => withSessionLock(db, 'upgrade-views', work);
