import { currentOf } from '../model.ts';
import { ok } from '../stage.ts';

export const A_MESSAGE = 'A message';
const LISTS = '{{timeline}} {{deadlines}} {{next_steps}} {{reader_steps}} {{done_this_week}} {{people}}';

export function messageCommands({ stage, server, live, each, cards, send, change }) {
  /** Only a hidden document or a revoked link may stop it, and then it goes without them. */
  async function write({ deal, card }) {
    const document_ids = deal.documents.filter(currentOf).map(({ id }) => id);
    const message = { person_ids: [card.id], subject: A_MESSAGE, body: LISTS };
    for (const more of [{ body: '{{link}}' }, ...document_ids.map((id) => ({ document_ids: [id] }))]) {
      const reply = await send(deal, 'post', '/contract/message', { ...message, ...more });
      if (!/may not see|link was revoked/.test(reply.body.error)) await ok(reply);
      await stage.forgetLimits();
    }
    await change(deal, 'post', '/contract/message', message);
  }

  return {
    write: each(
      cards(({ who }, deal) => !deal.unmailable.has(who)),
      write,
    ),
    sendDigests: each(live.length > 0 ? [{}] : [], async () => {
      const at = new Date(Date.UTC(2027, 2, 3 + stage.digestDays++, 16)).toISOString();
      await server.product.remind(at);
    }),
  };
}
