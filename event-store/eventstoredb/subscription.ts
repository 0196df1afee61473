import { setTimeout as sleep } from 'node:timers/promises';
import { type AllStreamSubscription, streamNameFilter } from '@eventstore/db-client';
import type { Position } from '../event-store.ts';
import type { NodeClient } from './client.ts';
import type { Connection } from './connection.ts';
import { logPosition, positionOf, positionText } from './records.ts';

interface SubscriptionOptions {
  connection: Connection;
  prefix: string;
  head(): Promise<Position>;
  onSignal(): void;
}

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 2000;
const STALL_CHECK_MS = 1000;

/**
 * Follows our streams in `$all` until stopped, and resumes from its checkpoint after any drop or stall. It
 * only signals callers to read the log, so an event missed here is never missed by a view.
 */
export function subscribe({ connection, prefix, head, onSignal }: SubscriptionOptions): () => void {
  const stopping = new AbortController();
  const pause = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal: stopping.signal }).catch(() => {});
  let checkpoint: Position | undefined;
  let current: AllStreamSubscription | undefined;
  let pauseMs = FIRST_PAUSE_MS;

  async function listen(client: NodeClient): Promise<void> {
    if (stopping.signal.aborted) return;
    // Not from the log's start: EventStoreDB 24.10 can then report 2^64-1 as a checkpoint.
    checkpoint ??= connection.knownEnd();
    const subscription = client.subscribeToAll({
      fromPosition: logPosition(checkpoint),
      deadline: Number.POSITIVE_INFINITY,
      filter: streamNameFilter({
        prefixes: [prefix],
        checkpointReached: (_, position) => {
          checkpoint = positionText(position);
        },
      }),
    });
    current = subscription.on('confirmation', () => {
      pauseMs = FIRST_PAUSE_MS;
      onSignal();
    });
    try {
      for await (const { event } of client.untilClosed(subscription)) {
        if (event && positionOf(event) > checkpoint) checkpoint = positionOf(event);
        onSignal();
      }
    } catch {
      // Rethrowing would close the shared connection and fail other calls. The heartbeat checks its health.
    }
    await subscription.unsubscribe();
  }

  async function keepListening(): Promise<void> {
    while (!stopping.signal.aborted) {
      // Callers also poll the log, and report an outage themselves.
      await connection.use(listen).catch(() => {});
      await pause(pauseMs);
      pauseMs = Math.min(pauseMs * 2, LONGEST_PAUSE_MS);
    }
  }

  /** A subscription can stall on a healthy connection. Restart it if its checkpoint stays behind the head. */
  async function endStalls(): Promise<void> {
    while (!stopping.signal.aborted) {
      const due = await head().catch(() => undefined);
      const before = checkpoint;
      await pause(STALL_CHECK_MS);
      if (due && checkpoint && checkpoint === before && checkpoint < due) current?.destroy();
    }
  }

  void keepListening();
  void endStalls();
  return () => {
    stopping.abort();
    current?.destroy();
  };
}
