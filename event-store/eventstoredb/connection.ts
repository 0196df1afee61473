import { setTimeout as sleep } from 'node:timers/promises';
import { isCommandError, StreamDeletedError } from '@eventstore/db-client';
import { LOG_START, type Position, StoreUnavailable } from '../event-store.ts';
import type { NodeClient } from './client.ts';
import type { ConnectionOptions } from './connection-string.ts';
import { findLeader, readEnd } from './find-leader.ts';
import { ensureIdentity, readIdentity } from './log-identity.ts';

type Calls<Result> = (client: NodeClient, isRetry: boolean) => Promise<Result>;

/** A connection to the cluster's leader, which reconnects after any failure. */
export interface Connection {
  /**
   * Runs `calls` on the leader. After an outage or a change of leader, retries once on a new connection.
   *
   * @throws {StoreUnavailable} when that fails too, or no leader can be found
   */
  use<Result>(calls: Calls<Result>): Promise<Result>;
  identity(): Promise<string>;
  /** The latest position seen in the server's `$all`, which includes other applications' events. */
  knownEnd(): Position;
  close(): Promise<void>;
}

interface Session {
  client: NodeClient;
  identity: string;
}

const HEARTBEAT_MS = 1000;

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error) || error instanceof StreamDeletedError) return false;
  return isCommandError(error) || error.name === 'AbortError';
}

export function connectToLog(address: ConnectionOptions): Connection {
  let opening: Promise<Session> | undefined;
  let firstIdentity: string | undefined;
  let knownEnd = LOG_START;
  let closed = false;

  async function noteEnd(client: NodeClient): Promise<void> {
    const before = knownEnd;
    const end = await readEnd(client);
    if (end < before) throw new Error('The server has lost events that it held before.');
    if (end > knownEnd) knownEnd = end;
  }

  /** A stalled node raises no error, so poll it. Closing its client fails every pending call. */
  async function heartbeat(client: NodeClient): Promise<void> {
    for (;;) {
      await sleep(HEARTBEAT_MS, undefined, { ref: false });
      if (!client.isConnected()) return;
      await noteEnd(client);
    }
  }

  async function open(): Promise<Session> {
    if (closed) throw new Error('The store has been closed.');
    const client = await findLeader(address);
    try {
      firstIdentity ??= await ensureIdentity(client, address.streamPrefix);
      // A server that comes back without its data must not be written to as if nothing had happened.
      if ((await readIdentity(client, address.streamPrefix)) !== firstIdentity) {
        throw new Error('The server now holds another log than it did before.');
      }
      await noteEnd(client);
    } catch (error) {
      client.close();
      throw error;
    }
    const hangUp = (): void => client.close();
    heartbeat(client).then(hangUp, hangUp);
    return { client, identity: firstIdentity };
  }

  /** All callers share one attempt to connect. */
  async function session(): Promise<Session> {
    opening ??= open();
    const attempt = opening;
    const forget = (): void => {
      if (opening === attempt) opening = undefined;
    };
    const opened = await attempt.catch((error: unknown) => {
      forget();
      throw new StoreUnavailable(error);
    });
    if (opened.client.isConnected()) return opened;
    forget();
    return session();
  }

  return {
    async use<Result>(calls: Calls<Result>): Promise<Result> {
      for (let isRetry = false; ; isRetry = true) {
        const { client } = await session();
        try {
          return await calls(client, isRetry);
        } catch (error) {
          if (!isOutage(error)) throw error;
          client.close();
          if (isRetry) throw new StoreUnavailable(error);
        }
      }
    },
    identity: async () => (await session()).identity,
    knownEnd: () => knownEnd,
    async close(): Promise<void> {
      closed = true;
      const last = await opening?.catch(() => undefined);
      last?.client.close();
    },
  };
}
