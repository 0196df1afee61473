import { setTimeout as pause } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Position } from '#event-store/event-store.ts';
import { type RunningJob, startJob } from '#projections/runner/job.ts';
import type { Dependencies } from '../../dependencies.ts';
import { NO_NEWS, type Notice } from './schemas.ts';
import { whoHears } from './who-hears.ts';

export interface Listener {
  email: string;
  hear(notice: Notice, position: Position): void;
}

export interface Hub {
  /** First tells the listener what it missed after `since`. Gives the function that removes it again. */
  join(listener: Listener, since: Position | undefined): () => void;
  stop(): Promise<void>;
}

const POLL_MS = 500;
const GATHER_MS = 100;
/** With more to catch up on, asking for everything again is cheaper than finding out what changed. */
const MAX_NAMED_EVENTS = 500;

const EVERYTHING: Notice = { ...NO_NEWS, everything: true };

/**
 * Follows the log for this process's open browsers, and reads nothing while there are none. It stays behind the
 * views, so a list that is fetched on its word shows the change, whichever process made it.
 */
export function startHub(deps: Dependencies, logger: Logger): Hub {
  const { store, views } = deps;
  const noticesFor = whoHears(deps);
  /** How far each has been told. Nearly always they are all at one position. */
  const listeners = new Map<Listener, Position>();

  async function tell(group: Listener[], from: Position, to: Position): Promise<void> {
    const emails = new Set(group.map(({ email }) => email));
    // The position can be a browser's word, so a read that fails is no fault: it then asks for everything.
    const page = await store.readAll(from, MAX_NAMED_EVENTS + 1).catch(() => undefined);
    const events = page?.events.filter(({ position }) => position <= to) ?? [];
    const notices =
      events.length > 0 && events.length <= MAX_NAMED_EVENTS
        ? await noticesFor(events, (email) => emails.has(email)).catch((err: unknown) => {
            logger.warn({ err }, 'live updates could not name what changed');
            return undefined;
          })
        : undefined;
    for (const listener of group.filter((each) => listeners.has(each))) {
      listeners.set(listener, to);
      const notice = notices ? notices.get(listener.email) : EVERYTHING;
      if (notice) listener.hear(notice, to);
    }
  }

  async function run(): Promise<void> {
    if (listeners.size === 0) return;
    const reached = await views.refresh();
    for (const from of new Set(listeners.values())) {
      if (from >= reached) continue;
      const group = [...listeners].flatMap(([listener, at]) => (at === from ? [listener] : []));
      await tell(group, from, reached);
    }
    // Under load, changes then share one read and one notice.
    await pause(GATHER_MS);
  }

  let job: RunningJob | undefined;
  const stopWatching = views.watch(() => listeners.size > 0 && job?.wake());
  return {
    join(listener, since): () => void {
      const now = views.position();
      // A position ahead of the views is of another log, such as the one before a restore.
      if (since && since > now) listener.hear(EVERYTHING, now);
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
