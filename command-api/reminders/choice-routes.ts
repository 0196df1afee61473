import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { StopReason } from '#domain/activity/activity.ts';
import { chooseReminders } from '#domain/activity/choose-reminders.ts';
import { contractId } from '#domain/contract/input.ts';
import { formatStreet } from '#domain/places/address.ts';
import type { ReminderParts } from '#projections/reminders/parts.ts';
import { changeSettings, recipientWithToken } from '#projections/reminders/recipients.ts';
import { loadStanding } from '#projections/reminders/standing.ts';
import { HOUR_MS, spend } from '../limits/limits.ts';
import { type Page, sendPage } from '../plain-page.ts';
import { contractChoicePage, DEAD_LINK, unsubscribePage } from './choice-pages.ts';

const VIEWS_WAIT_MS = 2000;

/** Each choice is kept in the log for ever. */
const CHOICES_PER_HOUR = 20;

const recipientLink = z.object({ token: z.guid(), undo: z.literal('1').optional() });
const contractLink = recipientLink.extend({ contract_id: contractId });

/** The pages behind a digest's links. Scanners open links, so only a POST changes anything. */
export async function reminderChoiceRoutes(app: FastifyInstance, parts: ReminderParts): Promise<void> {
  const { db, activities, views } = parts;

  // A mail provider's one click may come as either kind of form. The address says all, so no body is parsed.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit: 4096 }, (_request, _body, done) =>
    done(null),
  );

  function page(url: string, answer: (request: FastifyRequest) => Promise<Page | null>): void {
    async function handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
      const found = await answer(request);
      return sendPage(reply.code(found ? 200 : 404), found ?? DEAD_LINK);
    }
    app.route({ method: ['GET', 'POST'], url, schema: { hide: true }, handler });
  }

  async function unsubscribe({ method, query }: FastifyRequest): Promise<Page | null> {
    const link = recipientLink.safeParse(query).data;
    const recipient = link && (await recipientWithToken(db, link.token));
    if (!recipient) return null;
    if (method !== 'POST') return unsubscribePage(recipient);

    const enabled = link.undo !== undefined;
    await changeSettings(db, recipient.email, { enabled });
    return unsubscribePage({ ...recipient, enabled });
  }

  async function choose(offered: StopReason, { method, query }: FastifyRequest): Promise<Page | null> {
    const link = contractLink.safeParse(query).data;
    const recipient = link && (await recipientWithToken(db, link.token));
    const standing = recipient && (await loadStanding(parts, link.contract_id, recipient.email));
    if (!standing) return null;

    const { id, property, agent } = standing.contract;
    const choice = { ...recipient, contractId: id, street: formatStreet(property), agentEmail: agent.email };
    if (method !== 'POST') return contractChoicePage({ ...choice, stop: standing.stop }, offered);

    const limit = {
      key: ['reminder-choices', id, recipient.email],
      max: CHOICES_PER_HOUR,
      windowMs: HOUR_MS,
    };
    await spend(db, [limit], parts.clock());
    const stop = link.undo ? null : offered;
    const result = await activities.execute(id, {
      // A link can be forwarded, so it proves no user.
      actor: { kind: 'system' },
      decide: (activity) => chooseReminders(activity, recipient.email, stop),
    });
    if (result.ok) await views.reach(result.position, VIEWS_WAIT_MS);
    return contractChoicePage({ ...choice, stop }, offered);
  }

  page('/reminders/unsubscribe', unsubscribe);
  page('/reminders/stop', (request) => choose('stopped', request));
  page('/reminders/not-me', (request) => choose('not-me', request));
}
