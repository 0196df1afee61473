import { sql } from 'kysely';
import type { DomainEvent } from '#domain/aggregate.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import type { Witness } from '#event-store/faults.ts';
import { type Database, hasTable } from '../../database.ts';
import { EVERY_CATEGORY, type View } from '../view.ts';

export type StreamEnd = Pick<SealedEvent, 'stream' | 'version' | 'hash'>;

/**
 * Each stream's last event. A truncated hash chain still verifies, so its end is recorded separately. An upgrade never
 * takes this table away, so a change to its columns needs a migration.
 */
export const streamEndsView: View<StreamEnd | null, StreamEnd> = {
  name: 'stream_ends',
  version: 1,
  schema: `
    create table stream_ends (stream text collate "C" primary key, version integer not null, hash text not null)
      with (fillfactor = 80);
  `,
  key: ['stream'],
  aggregate: {
    category: EVERY_CATEGORY,
    initial: null,
    evolve: (_end, { stream, version, hash }: SealedEvent & DomainEvent) => ({ stream, version, hash }),
  },
  stateless: true,
  rowsOf: (end) => (end ? [end] : []),
};

export const asWitness = ({ version, hash }: StreamEnd): Witness => ({ source: 'the views', version, hash });

/** Call this before reading the stream: views lag the log, so the stream must then hold all of these. */
export async function witnessesOf(db: Database, stream: string): Promise<Witness[]> {
  const { rows } = await sql<StreamEnd>`
    select * from stream_ends where stream = ${stream} union select * from disputed_ends where stream = ${stream}
    order by version desc`.execute(db);
  return rows.map(asWitness);
}

export async function streamEndsAfter(db: Database, stream: string, limit: number): Promise<StreamEnd[]> {
  const { rows } = await sql<StreamEnd>`
    select * from stream_ends where stream > ${stream} order by stream limit ${limit}`.execute(db);
  return rows;
}

/** Every stream's end, and the disputed ones. The view is absent until it has first been built. */
export async function knownEnds(db: Database): Promise<StreamEnd[]> {
  const current = (await hasTable(db, streamEndsView.name)) ? sql`union select * from stream_ends` : sql``;
  return (await sql<StreamEnd>`select * from disputed_ends ${current}`.execute(db)).rows;
}

export async function endsOf(db: Database, streams: readonly string[]): Promise<StreamEnd[]> {
  return (await sql<StreamEnd>`select * from stream_ends where stream = any(${streams})`.execute(db)).rows;
}
