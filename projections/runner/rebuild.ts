import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import type { EventStore, Position, ReplayPage } from '#event-store/event-store.ts';
import { giveWay } from '#event-store/give-way.ts';
import { readInOrder } from '#event-store/read-in-order.ts';
import { currentSchema, type Database } from '../database.ts';
import { withSessionLock } from '../locks.ts';
import { readCheckpoint } from './checkpoint.ts';
import type { OnProgress } from './progress.ts';
import { rowChanger } from './row-changes.ts';
import type { OnSetAside } from './set-aside/set-aside.ts';
import { checkEnds } from './stream-ends/check-ends.ts';
import { noteReturn } from './upgrade/away.ts';
import type { View } from './view.ts';
import { copyWriter } from './write-copies.ts';

const PAGE_SIZE = 1000;
const CACHED_STREAMS = 1000;
const CATCH_UP_ROUNDS = 10;
const SWAP_ATTEMPTS = 100;
const LOCK_NOT_AVAILABLE = '55P03';

interface RebuildOptions {
  db: Database;
  store: EventStore;
  /** Called once the rebuild lock is held, since the previous holder may have done the work. */
  chooseViews(db: Database): Promise<readonly View[]>;
  /** Rebuilds in one lane take turns. */
  lane?: 'rebuild' | 'small_rebuild';
  /** The events that the views follow, if there is a quicker way to them than the whole log. */
  replay?(views: readonly View[], upTo: Position): AsyncIterable<ReplayPage>;
  pageSize?: number;
  signal?: AbortSignal;
  onProgress?: OnProgress | undefined;
  /** Called for each stream that is left out of the new views. */
  onSetAside?: OnSetAside | undefined;
}

async function createCopies(tx: Database, views: readonly View[], schema: string): Promise<void> {
  // Discard the leftovers of an interrupted rebuild.
  await sql`drop schema if exists ${sql.id(schema)} cascade`.execute(tx);
  await sql`create schema ${sql.id(schema)}`.execute(tx);
  await sql`set local search_path to ${sql.id(schema)}`.execute(tx);
  for (const view of views) await sql.raw(view.schema).execute(tx);
}

async function swapIn(tx: Database, views: readonly View[], copies: string, live: string): Promise<void> {
  for (const { name, version } of views) {
    await sql`drop table if exists ${sql.id(live, name)}`.execute(tx);
    await sql`alter table ${sql.id(copies, name)} set schema ${sql.id(live)}`.execute(tx);
    await sql`insert into view_versions values (${name}, ${version})
      on conflict (name) do update set version = excluded.version`.execute(tx);
  }
  await sql`drop schema ${sql.id(copies)}`.execute(tx);
  await noteReturn(
    tx,
    views.map(({ name }) => name),
  );
}

async function rebuild(
  db: Database,
  views: readonly View[],
  { store, lane = 'rebuild', replay, pageSize = PAGE_SIZE, signal, onProgress, onSetAside }: RebuildOptions,
): Promise<void> {
  const live = await currentSchema(db);
  const copies = `${live}_${lane}`;
  const changesOf = rowChanger(store, views, { cachedStreams: CACHED_STREAMS });
  const writeCopies = copyWriter({ store, views, schema: copies, onSetAside });

  /** Writes each page while it reads and folds the next. Returns the number of events. */
  async function fill(
    target: Database,
    pages: AsyncIterable<ReplayPage>,
    report?: OnProgress,
  ): Promise<number> {
    let writing = Promise.resolve();
    let count = 0;
    for await (const { events, share } of pages) {
      // The last pages are written under the projector's lock.
      if (!target.isTransaction) await giveWay();
      const changes = await changesOf(events);
      await writing;
      signal?.throwIfAborted();
      writing = writeCopies(target, changes);
      // A failure is thrown by the next `await writing`, and must not count as unhandled until then.
      writing.catch(() => {});
      count += events.length;
      report?.({ events: count, share });
    }
    await writing;
    return count;
  }

  async function goalOf(target: Database): Promise<Position> {
    const goal = await readCheckpoint(target);
    if ((await store.head()) < goal)
      throw new Error('The log ends before the position that the views have reached.');
    return goal;
  }

  /** Advances the copies from `from` to the live views' checkpoint, and returns that checkpoint. */
  async function catchUp(target: Database, from: Position, rounds = 1): Promise<Position> {
    const goal = await goalOf(target);
    const count = await fill(target, readInOrder(store, from, goal, pageSize));
    // What was appended during a long round would otherwise be left for the swap, which holds the projector back.
    return count > pageSize && rounds > 1 ? catchUp(target, goal, rounds - 1) : goal;
  }

  await db.transaction().execute((tx) => createCopies(tx, views, copies));
  let position = await goalOf(db);
  await fill(db, replay?.(views, position) ?? store.replay(position, pageSize), onProgress);
  for (const { name } of views) await sql`analyze ${sql.id(copies, name)}`.execute(db);
  // The copies have no trace of events that the log has lost, so record those before the swap. That reads
  // every stream's end, so the small views leave it to the rebuild or the worker's check that follows.
  if (lane === 'rebuild') await checkEnds({ db, store, onSetAside, signal });

  for (let attempt = 1; ; attempt++) {
    position = await catchUp(db, position, CATCH_UP_ROUNDS);
    try {
      return await db.transaction().execute(async (tx) => {
        // With a short timeout, a deadlock between the swap and a query fails the swap, not the query.
        await sql`set local lock_timeout to '200ms'`.execute(tx);
        await sql`lock table view_checkpoint in exclusive mode`.execute(tx);
        await catchUp(tx, position);
        await swapIn(tx, views, copies, live);
      });
    } catch (error) {
      const wasBlocked = error instanceof Error && 'code' in error && error.code === LOCK_NOT_AVAILABLE;
      if (!wasBlocked || attempt === SWAP_ATTEMPTS) throw error;
      await sleep(100);
    }
  }
}

/**
 * Fills copies of the views from the log while the live views keep serving, then swaps them in at the same
 * checkpoint. Reactions do not run, so no mail is sent. Returns the names of the rebuilt views.
 */
export function rebuildViews(options: RebuildOptions): Promise<string[]> {
  return withSessionLock(options.db, options.lane ?? 'rebuild', async (db) => {
    const views = await options.chooseViews(db);
    if (views.length > 0) await rebuild(db, views, options);
    return views.map(({ name }) => name);
  });
}
