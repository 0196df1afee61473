// What an office's other programs do: each agent has a webhook, and follows the feed.
import { z } from 'zod';
import type { Site } from '../site/site.ts';
import type { Agent } from './agents.ts';
import { isSuccess, jsonOf, send } from './http.ts';

const added = z.object({ secret: z.string() });
const feedPage = z.object({ Items: z.array(z.object({ id: z.string() })), next: z.string().nullable() });

export async function addWebhook({ receiver }: Site, url: string, { email, token }: Agent): Promise<void> {
  const body = { url: `http://${receiver.host}/${email}` };
  const reply = await send(url, token, { method: 'POST', path: '/webhooks', body });
  receiver.secrets.set(email, added.parse(jsonOf(reply)).secret);
}

/** Reads one more page of the agent's feed. Returns whether it is known to be at its end. */
export async function readFeedOn(url: string, { token, feed }: Agent): Promise<boolean> {
  const path = `/events${feed.cursor ? `?cursor=${feed.cursor}` : ''}`;
  const reply = await send(url, token, { method: 'GET', path });
  if (!isSuccess(reply.status)) return false;
  const { Items, next } = feedPage.parse(jsonOf(reply));
  feed.ids.push(...Items.map(({ id }) => id));
  feed.cursor = next ?? feed.cursor;
  return next === null;
}
