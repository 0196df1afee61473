import { AccessDeniedError, BACKWARDS, END, type EndPoint, NotLeaderError } from '@eventstore/db-client';
import { LOG_START, type Position } from '../event-store.ts';
import { NodeClient } from './client.ts';
import type { ConnectionOptions } from './connection-string.ts';
import { positionOf } from './records.ts';

/** The position of the server's last event, whoever wrote it. */
export async function readEnd(client: NodeClient): Promise<Position> {
  const [last] = await client.collect(
    client.readAll({ direction: BACKWARDS, fromPosition: END, maxCount: 1 }),
  );
  return last ? positionOf(last) : LOG_START;
}

/**
 * Sends every node at once a read that only the leader answers, and follows a follower's redirect. A dead or
 * stalled node therefore adds no delay as long as there is a leader.
 */
export async function findLeader(address: ConnectionOptions): Promise<NodeClient> {
  const clients: NodeClient[] = [];
  let leader: NodeClient | undefined;

  async function ask(node: EndPoint): Promise<NodeClient> {
    const client = new NodeClient(node, address);
    clients.push(client);
    await readEnd(client);
    return client;
  }

  try {
    leader = await Promise.any(
      address.nodes.map((node) =>
        ask(node).catch((error: unknown) => {
          if (error instanceof NotLeaderError && !leader) return ask(error.leader);
          throw error;
        }),
      ),
    );
    return leader;
  } catch (error) {
    throw error instanceof AggregateError ? mostInformative(error.errors) : error;
  } finally {
    for (const client of clients) if (client !== leader) client.close();
  }
}

/** "Access denied" helps the operator more than another node's connection error. */
function mostInformative(errors: unknown[]): unknown {
  return errors.find((error) => error instanceof AccessDeniedError) ?? errors[0];
}
