import { sql } from 'kysely';
import type { Logger } from 'pino';
import type { EventStore } from '#event-store/event-store.ts';
import { UnreadableStream } from '#event-store/repository.ts';
import type { Database } from '../../database.ts';
import { type Reaction, react } from '../reaction.ts';
import { wholeRows } from '../row-changes.ts';
import { tryForStream } from '../stream-fault.ts';
import type { View } from '../view.ts';
import { writeRows } from '../write-rows.ts';
import { listSetAside, type SetAside } from './set-aside.ts';

export interface RecoveryDependencies {
  db: Database;
  store: EventStore;
  logger: Logger;
  views: readonly View[];
  reactions: readonly Reaction[];
  /** Throws unless commands can load the stream. */
  readUncached(stream: string): Promise<void>;
}

async function runSkippedReactions(
  { store, reactions }: RecoveryDependencies,
  { stream, reactions_owed_from: from }: SetAside,
  tx: Database,
): Promise<void> {
  if (from !== null) await react(reactions, await store.readStream(stream, from - 1), tx);
}

/** Retries everything that could have failed, in a transaction that is rolled back. */
async function isRepaired(deps: RecoveryDependencies, aside: SetAside): Promise<boolean> {
  const { db, store, views, readUncached } = deps;
  const events = await store.readStream(aside.stream);
  const isUnreadable = await readUncached(aside.stream).then(
    () => false,
    (error: unknown) => error instanceof UnreadableStream || Promise.reject(error),
  );
  if (isUnreadable) return false;
  const trial = await db.startTransaction().execute();
  try {
    return !(await tryForStream(trial, async (tx) => {
      await writeRows(tx, wholeRows(views, aside.stream, events));
      await runSkippedReactions(deps, aside, tx);
    }));
  } finally {
    await trial.rollback().execute();
  }
}

export async function repairedStreams(deps: RecoveryDependencies): Promise<SetAside[]> {
  const mended: SetAside[] = [];
  for (const aside of await listSetAside(deps.db)) if (await isRepaired(deps, aside)) mended.push(aside);
  return mended;
}

/** Runs the skipped reactions of a repaired stream, and clears its mark. Rebuild its rows first. */
export async function recoverStream(deps: RecoveryDependencies, stream: string): Promise<void> {
  await deps.db.transaction().execute(async (tx) => {
    const { rows } =
      await sql<SetAside>`delete from set_aside_streams where stream = ${stream} returning *`.execute(tx);
    for (const aside of rows) await runSkippedReactions(deps, aside, tx);
  });
  deps.logger.info({ stream }, 'a stream that was set aside is back');
}
