import type { Clients } from '../load/clients.ts';
import { edit } from '../load/commands.ts';
import { send } from '../load/http.ts';
import type { Random } from '../random.ts';
import type { Server } from '../site/site.ts';

export interface Flood {
  statuses: number[];
}

const REQUESTS = 1400;
/** The API takes this field without reading it, but must hold it in memory first. */
const LARGE = { updatedBy: 'x'.repeat(900_000) };

/** Sends everything at once, each on a connection of its own: lists, edits, and edits of nearly 1 MB. */
export async function flood(api: Server, clients: Clients, random: Random): Promise<Flood> {
  const { ledger, crowd, attempt } = clients;
  const statuses = await Promise.all(
    Array.from({ length: REQUESTS }, async (_, index) => {
      const agent = random.pick(crowd);
      if (index % 5 > 0) return (await send(api.url, agent.token, { method: 'GET', path: '/tasks' })).status;
      return attempt(api.url, agent, edit({ ledger, random, agent }, index % 10 === 0 ? LARGE : {}));
    }),
  );
  return { statuses };
}
