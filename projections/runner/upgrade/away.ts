// An outdated view's table is moved out of reach until it has been rebuilt. No query can then read wrong rows, and
// none has to ask first: Postgres refuses it, and the caller answers 503 or waits.

import { type RawBuilder, sql } from 'kysely';
import pg from 'pg';
import { currentSchema, type Database, hasTable } from '../../database.ts';
import { viewsAway } from '../checkpoint.ts';

const UNDEFINED_TABLE = '42P01';

class ViewsAway extends Error {}

/** For work that would store something, or begin to answer, before its first query of a view. */
export async function requireViews(db: Database): Promise<void> {
  if ((await viewsAway(db)).length > 0) throw new ViewsAway('Views are being rebuilt.');
}

export function isViewAway(error: unknown): boolean {
  if (!(error instanceof pg.DatabaseError)) return error instanceof ViewsAway;
  // Migrations make every other table before anything runs. From another routine, this code is a mistake in SQL.
  return error.code === UNDEFINED_TABLE && error.routine === 'parserOpenTable';
}

/** Undefined if the work met a view that is away. Do not use it in a transaction, which the error would end. */
export function unlessAway<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => (isViewAway(error) ? undefined : Promise.reject(error)));
}

const outdatedSchema = async (db: Database): Promise<string> => `${await currentSchema(db)}_outdated`;

/** Makes these the views that are away. `tx` must hold the checkpoint's lock. */
export async function takeAway(tx: Database, names: readonly string[]): Promise<void> {
  const schema = await outdatedSchema(tx);
  for (const name of names) {
    if (!(await hasTable(tx, name))) continue;
    await sql`create schema if not exists ${sql.id(schema)}`.execute(tx);
    await sql`drop table if exists ${sql.id(schema, name)}`.execute(tx);
    await sql`alter table ${sql.id(name)} set schema ${sql.id(schema)}`.execute(tx);
  }
  await sql`update view_checkpoint set away = ${names}`.execute(tx);
}

/** Call in the transaction that swaps these views in. A projector that has not seen this can then commit nothing. */
export async function noteReturn(tx: Database, names: readonly string[]): Promise<void> {
  const { rows } = await sql<{ away: string[] }>`
    update view_checkpoint set away = array(select name from unnest(away) name where name <> all(${names}))
    returning away`.execute(tx);
  if (rows[0]?.away.length === 0)
    await sql`drop schema if exists ${sql.id(await outdatedSchema(tx))} cascade`.execute(tx);
}

/**
 * A view's table or, while that is away, the one that the earlier release left. That one is stale, so it is only good
 * for a hint, and only in columns that every release has had.
 */
export async function lastBuilt(db: Database, name: string): Promise<RawBuilder<unknown> | undefined> {
  const { rows } = await sql<{ schema: string }>`
    select schemaname as schema from pg_tables
    where tablename = ${name} and schemaname in (current_schema(), current_schema() || '_outdated')
    order by schemaname limit 1`.execute(db);
  return rows[0] && sql.id(rows[0].schema, name);
}
