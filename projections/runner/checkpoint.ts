import { sql } from 'kysely';
import type { Position } from '#event-store/event-store.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '../database.ts';

export const ADVANCED_CHANNEL = 'views_advanced';

/** All views share one checkpoint, so a query that joins two of them sees a single moment of the log. */
export const runnerMigrations: Migration[] = [
  {
    name: 'views-001-checkpoint',
    sql: `
      create table view_checkpoint (
        only_row boolean primary key default true check (only_row),
        log text not null,
        position text collate "C" not null
      );
      create table view_versions (name text primary key, version integer not null);
    `,
  },
  {
    name: 'views-002-disputed-ends',
    sql: `
      create table disputed_ends (
        stream text collate "C",
        version integer,
        hash text,
        primary key (stream, version, hash)
      );
    `,
  },
  {
    name: 'views-003-set-aside',
    sql: `
      create table set_aside_streams (
        stream text collate "C" primary key,
        since timestamptz(3) not null default now(),
        reason text not null,
        title text not null,
        owners text[] not null,
        agent_email text,
        side text,
        brokerage_id text,
        reactions_owed_from integer
      );
    `,
  },
  {
    name: 'views-004-away',
    sql: `
      alter table view_checkpoint add away text[] not null default '{}';
      create table postponed_reactions (stream text collate "C", version integer, primary key (stream, version));
    `,
  },
];

export interface Checkpoint {
  position: Position;
  /** The views that have no table while they are rebuilt. Every other view is at `position`. */
  away: string[];
}

export async function readWholeCheckpoint(db: Database): Promise<Checkpoint> {
  const { rows } = await sql<Checkpoint>`select position, away from view_checkpoint`.execute(db);
  if (!rows[0]) throw new Error('The views have not been prepared.');
  return rows[0];
}

export const readCheckpoint = async (db: Database): Promise<Position> =>
  (await readWholeCheckpoint(db)).position;

export const viewsAway = async (db: Database): Promise<string[]> => (await readWholeCheckpoint(db)).away;
