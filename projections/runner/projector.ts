import type { Logger } from 'pino';
import {
  type EventStore,
  LOG_START,
  type LogPage,
  type Position,
  type StoredEvent,
} from '#event-store/event-store.ts';
import type { Database } from '../database.ts';
import { type Checkpoint, readCheckpoint, readWholeCheckpoint } from './checkpoint.ts';
import { followLog } from './follow-log.ts';
import { type RunningJob, startJob } from './job.ts';
import { type Reaction, react } from './reaction.ts';
import type { RecentReads } from './recent-reads.ts';
import { endOnly, rowChanger, type StreamChanges } from './row-changes.ts';
import { logSetAside, setAside } from './set-aside/set-aside.ts';
import { isStreamFault, tryForStream } from './stream-fault.ts';
import { postponing } from './upgrade/postponed-reactions.ts';
import type { View } from './view.ts';
import { advanceViews, writeRows } from './write-rows.ts';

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
  views: allViews,
  reactions: allReactions,
  logger,
  onAdvance,
  standBy,
  reads,
}: ProjectorOptions): Projector {
  let [views, reactions] = [allViews, allReactions];
  let changesOf = rowChanger(store, views, { reads });
  let leading = !standBy;
  let checkpoint: Checkpoint | undefined;
  let lastLook = { checkpoint: LOG_START, head: LOG_START };
  let failing = false;

  const hasReaction = (event: StoredEvent): boolean => reactions.some(({ type }) => type === event.type);

  function commitTogether(
    streams: StreamChanges[],
    from: Checkpoint,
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
  function commitOneByOne(streams: StreamChanges[], from: Checkpoint, to: Position): Promise<boolean> {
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

  async function commit(from: Checkpoint, page: LogPage): Promise<boolean> {
    const streams = await changesOf(page.events);
    if (streams.some(({ failure }) => failure)) return commitOneByOne(streams, from, page.position);
    return commitTogether(streams, from, page).catch((error: unknown) => {
      if (!isStreamFault(error)) throw error;
      return commitOneByOne(streams, from, page.position);
    });
  }

  /** Reads the checkpoint, and from then on projects the views that are at it. */
  async function adoptCheckpoint(): Promise<Checkpoint> {
    const current = await readWholeCheckpoint(db);
    const present = allViews.filter(({ name }) => !current.away.includes(name));
    if (present.length !== views.length || present.some((view) => !views.includes(view)))
      changesOf = rowChanger(store, present, { reads });
    views = present;
    reactions = current.away.length > 0 ? postponing(allReactions) : allReactions;
    return current;
  }

  async function lead(stopping: AbortSignal): Promise<void> {
    checkpoint ??= await adoptCheckpoint();
    while (checkpoint && !stopping.aborted) {
      const from: Checkpoint = checkpoint;
      const page = await log.next(from.position);
      if (page.events.length === 0) return;
      if (await commit(from, page)) {
        checkpoint = { ...from, position: page.position };
        onAdvance(page.position);
        if (!log.hasMore()) return;
      } else {
        // Either another projector has moved on, or views have come back and the page must be projected again.
        const current = await adoptCheckpoint();
        leading = current.position === from.position;
        checkpoint = leading ? current : undefined;
      }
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
