import { setTimeout as pause } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Position } from '#event-store/event-store.ts';
import { type RunningJob, startJob } from '#projections/runner/job.ts';
import type { Dependencies } from '../../dependencies.ts';
import { createFanOut } from './fan-out.ts';
import { NO_NEWS, type Notice } from './schemas.ts';

interface Listener {
  email: string;
  hear(notice: Notice, position: Position): void;
}

interface Hub {
  /** Adds a listener, first sending what it missed after `since`. Returns a function that removes it. */
  join(listener: Listener, since: Position | undefined): () => void;
  stop(): Promise<void>;
}

const POLL_MS = 500;
const GATHER_MS = 100;
/** With more events to catch up on after a break, it is cheaper to have the browser refetch everything. */
const MAX_NAMED_EVENTS = 500;

const EVERYTHING: Notice = { ...NO_NEWS, everything: true };

/**
 * Follows the log for the browsers connected to this process, and reads nothing if there are none. It never
 * runs ahead of the views, so a list refetched after a notice shows the change, whichever process made it.
 */
export function startHub(deps: Dependencies, logger: Logger): Hub {
  const { store, views } = deps;
  const noticesFor = createFanOut(deps);
  /** The position that each listener has been notified up to. It is nearly always the same for all. */
  const listeners = new Map<Listener, Position>();
  /** Those who came back after a break, until they have caught up. */
  const resuming = new WeakSet<Listener>();

  /** Tells a group about the next page of events up to `reached`. */
  async function tell(group: Listener[], from: Position, reached: Position): Promise<void> {
    // The client sends this position and it may be invalid. A failed read just makes it refetch everything.
    const page = await store.readAll(from, MAX_NAMED_EVENTS + 1).catch(() => undefined);
    const events = page?.events.filter(({ position }) => position <= reached) ?? [];
    const isFarBehind = events.length > MAX_NAMED_EVENTS && group.every((each) => resuming.has(each));
    const notices =
      events.length > 0 && !isFarBehind
        ? await noticesFor(events, new Set(group.map(({ email }) => email))).catch((err: unknown) => {
            logger.warn({ err }, 'live updates could not name what changed');
            return undefined;
          })
        : undefined;
    const to = (notices && events[MAX_NAMED_EVENTS]?.position) ?? reached;
    for (const listener of group.filter((each) => listeners.has(each))) {
      listeners.set(listener, to);
      resuming.delete(listener);
      const notice = notices ? notices.get(listener.email) : EVERYTHING;
      if (notice) listener.hear(notice, to);
    }
    if (to < reached) job?.wake();
  }

  async function run(): Promise<void> {
    if (listeners.size === 0) return;
    const reached = await views.refresh();
    for (const from of new Set(listeners.values())) {
      if (from >= reached) continue;
      const group = [...listeners].flatMap(([listener, at]) => (at === from ? [listener] : []));
      await tell(group, from, reached);
    }
    // Under load, this batches several changes into one read and one notice.
    await pause(GATHER_MS);
  }

  let job: RunningJob | undefined;
  const stopWatching = views.watch(() => listeners.size > 0 && job?.wake());
  return {
    join(listener, since): () => void {
      const now = views.position();
      // A position ahead of the views comes from another log, such as the one before a restore.
      if (since && since > now) listener.hear(EVERYTHING, now);
      if (since && since < now) resuming.add(listener);
      listeners.set(listener, since && since < now ? since : now);
      job ??= startJob({ name: 'live updates', everyMs: POLL_MS, run }, logger);
      job.wake();
      return () => void listeners.delete(listener);
    },
    async stop(): Promise<void> {
      stopWatching();
      await job?.stop();
    },
  };
}
