import type { Logger } from 'pino';
import {
  type EventStore,
  LOG_START,
  type LogPage,
  type Position,
  type StoredEvent,
} from '#event-store/event-store.ts';
import type { RecentReads } from '#event-store/recent-reads.ts';
import type { Database } from '../database.ts';
import { readCheckpoint } from './checkpoint.ts';
import { followLog } from './follow-log.ts';
import { type RunningJob, startJob } from './job.ts';
import { endOnly, rowChanger, type StreamChanges } from './row-changes.ts';
import { logSetAside, setAside } from './set-aside/set-aside.ts';
import { isStreamFault, tryForStream } from './stream-fault.ts';
import type { View } from './view.ts';
import { advanceViews, writeRows } from './write-rows.ts';

/** Something to do once for each event of a type, such as queueing a mail. It commits with the views. */
export interface Reaction {
  type: string;
  react(event: StoredEvent, tx: Database): Promise<void>;
}

export async function react(
  reactions: readonly Reaction[],
  events: readonly StoredEvent[],
  tx: Database,
): Promise<void> {
  for (const event of events)
    for (const reaction of reactions) if (reaction.type === event.type) await reaction.react(event, tx);
}

interface ProjectorOptions {
  db: Database;
  store: EventStore;
  views: readonly View[];
  reactions: readonly Reaction[];
  logger: Logger;
  onAdvance(position: Position): void;
  /** Leaves the work to a projector that is already running, if there is one. */
  standBy?: boolean;
  /** Streams that this process's commands have just read. */
  reads?: RecentReads;
}

export interface Projector {
  /** Whether the last batch failed for a reason other than one bad stream. It is retried indefinitely. */
  isFailing(): boolean;
  isLeading(): boolean;
  stop(): Promise<void>;
}

const PAGE_SIZE = 1000;
const POLL_MS = 500;

/**
 * One projector leads. A projector that finds the checkpoint moved by another goes on standby, and takes over
 * if the checkpoint stays behind the log. There is no lock, so a hung leader is replaced like a dead one.
 */
export function startProjector({
  db,
  store,
  views,
  reactions,
  logger,
  onAdvance,
  standBy,
  reads,
}: ProjectorOptions): Projector {
  const changesOf = rowChanger(store, views, { reads });
  let leading = !standBy;
  let checkpoint: Position | undefined;
  let lastLook = { checkpoint: LOG_START, head: LOG_START };
  let failing = false;

  const hasReaction = (event: StoredEvent): boolean => reactions.some(({ type }) => type === event.type);

  function commitTogether(
    streams: StreamChanges[],
    from: Position,
    { events, position }: LogPage,
  ): Promise<boolean> {
    if (!events.some(hasReaction)) return advanceViews(db, streams, from, position);
    return db.transaction().execute(async (tx) => {
      if (!(await advanceViews(tx, streams, from, position))) return false;
      await react(reactions, events, tx);
      return true;
    });
  }

  /** Writes stream by stream within one transaction, and sets aside each stream that fails. */
  function commitOneByOne(streams: StreamChanges[], from: Position, to: Position): Promise<boolean> {
    return db.transaction().execute(async (tx) => {
      const ends = streams.map((each) => ({ ...each, changes: endOnly(views, each.events) }));
      if (!(await advanceViews(tx, ends, from, to))) return false;
      for (const { stream, events, changes, failure: foldFailure } of streams) {
        const failure =
          foldFailure ??
          (await tryForStream(tx, () => writeRows(tx, changes))) ??
          (await tryForStream(tx, () => react(reactions, events, tx)));
        const deps = { db: tx, store, views, onSetAside: logSetAside(logger) };
        if (failure) await setAside(deps, stream, failure.error, events.find(hasReaction)?.version);
      }
      return true;
    });
  }

  async function commit(from: Position, page: LogPage): Promise<boolean> {
    const streams = await changesOf(page.events);
    if (streams.some(({ failure }) => failure)) return commitOneByOne(streams, from, page.position);
    return commitTogether(streams, from, page).catch((error: unknown) => {
      if (!isStreamFault(error)) throw error;
      return commitOneByOne(streams, from, page.position);
    });
  }

  async function lead(stopping: AbortSignal): Promise<void> {
    checkpoint ??= await readCheckpoint(db);
    while (!stopping.aborted) {
      const page: LogPage = await log.next(checkpoint);
      if (page.events.length === 0) return;
      leading = await commit(checkpoint, page);
      checkpoint = leading ? page.position : undefined;
      if (checkpoint === undefined) return;
      onAdvance(checkpoint);
      if (!log.hasMore()) return;
    }
  }

  async function isLeaderStuck(): Promise<boolean> {
    const previous = lastLook;
    lastLook = { checkpoint: await readCheckpoint(db), head: await store.head() };
    return lastLook.checkpoint === previous.checkpoint && lastLook.checkpoint < previous.head;
  }

  async function run(stopping: AbortSignal): Promise<void> {
    try {
      leading ||= await isLeaderStuck();
      if (leading) await lead(stopping);
      failing = false;
    } catch (error) {
      // The commit may have gone through with only its reply lost.
      checkpoint = undefined;
      failing = true;
      throw error;
    }
  }

  const log = followLog(store, PAGE_SIZE, () => {
    if (leading && !failing) job.wake();
  });
  const job: RunningJob = startJob({ name: 'projector', everyMs: POLL_MS, run }, logger);
  return {
    isFailing: () => failing,
    isLeading: () => leading,
    stop(): Promise<void> {
      log.stop();
      return job.stop();
    },
  };
}
