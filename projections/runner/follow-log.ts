import type { EventStore, LogPage, OwnAppend, Position } from '#event-store/event-store.ts';

interface LogFollower {
  /** The events after a position, up to about a page. */
  next(after: Position): Promise<LogPage>;
  /** Whether the log may hold more events than the last `next` returned. */
  hasMore(): boolean;
  stop(): void;
}

/** Reads the log for a projector. If the only new events are this process's own, they come from memory. */
export function followLog(store: EventStore, pageSize: number, onAppend: () => void): LogFollower {
  let own: OwnAppend[] = [];
  let ownEvents = 0;
  let mustRead = true;

  const stop = store.watch((append) => {
    if (append && ownEvents < pageSize) {
      own.push(append);
      ownEvents += append.events.length;
    } else {
      mustRead = true;
    }
    onAppend();
  });

  return {
    async next(after): Promise<LogPage> {
      const fresh = own.filter(({ position }) => position > after);
      [own, ownEvents] = [[], 0];
      const last = fresh.at(-1);
      const isUnbroken = fresh.every(
        (append, index) => append.after === (fresh[index - 1]?.position ?? after),
      );
      if (last && isUnbroken && !mustRead)
        return { events: fresh.flatMap(({ events }) => events), position: last.position };

      mustRead = false;
      const page = await store.readAll(after, pageSize);
      mustRead ||= page.events.length === pageSize;
      return page;
    },
    hasMore: () => mustRead,
    stop,
  };
}
