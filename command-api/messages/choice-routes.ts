import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { activityOf, type StopReason } from '#domain/contracts/activity/activity.ts';
import { contractId } from '#domain/contracts/input.ts';
import { isShutOut } from '#domain/contracts/rights.ts';
import { accept } from '#domain/decision.ts';
import { chooseReminders } from '#domain/messages/choose-reminders.ts';
import { shutOut } from '#domain/people/disown.ts';
import { formatStreet } from '#domain/places/address.ts';
import type { WorkerDependencies } from '#workers/dependencies.ts';
import { consume, HOUR_MS } from '#workers/limits/limits.ts';
import { loadMailAccess } from '#workers/people/mail-access.ts';
import { changeSettings, type Recipient, recipientWithToken } from '#workers/people/recipients.ts';
import { type HtmlPage, sendPage } from '../http/plain-page.ts';
import { contractChoicePage, DEAD_LINK, shutOutPage, unsubscribePage } from './choice-pages.ts';

const VIEWS_WAIT_MS = 2000;

/** Limited, because each choice is stored in the log permanently. */
const CHOICES_PER_HOUR = 20;

const recipientLink = z.object({ token: z.guid(), undo: z.literal('1').optional() });
const contractLink = recipientLink.extend({ contract_id: contractId });

/** The pages behind a digest's links. Scanners open links, so only a POST changes anything. */
export async function reminderChoiceRoutes(app: FastifyInstance, deps: WorkerDependencies): Promise<void> {
  const { db, contracts, activities, views } = deps;

  // A one-click unsubscribe may use either form encoding. The URL has all we need, so ignore the body.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer', bodyLimit: 4096 }, (_request, _body, done) =>
    done(null),
  );

  function page(url: string, answer: (request: FastifyRequest) => Promise<HtmlPage | null>): void {
    async function handler(request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
      const found = await answer(request);
      return sendPage(reply.code(found ? 200 : 404), found ?? DEAD_LINK);
    }
    app.route({ method: ['GET', 'POST'], url, schema: { hide: true }, handler });
  }

  async function unsubscribe({ method, query }: FastifyRequest): Promise<HtmlPage | null> {
    const link = recipientLink.safeParse(query).data;
    const recipient = link && (await recipientWithToken(db, link.token));
    if (!recipient) return null;
    if (method !== 'POST') return unsubscribePage(recipient);

    const enabled = link.undo !== undefined;
    await changeSettings(db, recipient.email, { enabled });
    return unsubscribePage({ ...recipient, enabled });
  }

  /** Null unless the contract names the recipient. */
  async function pageAbout(id: string, recipient: Recipient, offered: StopReason): Promise<HtmlPage | null> {
    const { email } = recipient;
    const access = await loadMailAccess(deps, id, email);
    if (access) {
      const { property, agent } = access.contract;
      const about = { contractId: id, street: formatStreet(property), agentEmail: agent.email };
      return contractChoicePage({ ...recipient, ...about, stop: access.stop }, offered);
    }
    const contract = await contracts.load(id);
    if (!contract || !isShutOut(contract, email)) return null;
    const { stop } = activityOf(await activities.load(id), email);
    return shutOutPage({ ...recipient, contractId: id, stop });
  }

  async function record(id: string, email: string, stop: StopReason | null): Promise<void> {
    const limit = { key: ['reminder-choices', id, email], max: CHOICES_PER_HOUR, windowMs: HOUR_MS };
    await consume(db, [limit], deps.clock());
    // A link can be forwarded, so it does not identify a user.
    const actor = { kind: 'system' } as const;
    // Remove access first, so that a crash between the two appends does not leave it in place.
    const shut = await contracts.execute(id, {
      actor,
      decide: (contract) => (contract && stop === 'not-me' ? shutOut(contract, email) : accept()),
    });
    const chosen = await activities.execute(id, {
      actor,
      decide: (activity) => chooseReminders(activity, email, stop),
    });
    await Promise.all(
      [shut, chosen].map((result) => result.ok && views.reach(result.position, VIEWS_WAIT_MS)),
    );
  }

  async function choose(offered: StopReason, { method, query }: FastifyRequest): Promise<HtmlPage | null> {
    const link = contractLink.safeParse(query).data;
    const recipient = link && (await recipientWithToken(db, link.token));
    if (!recipient) return null;
    const before = await pageAbout(link.contract_id, recipient, offered);
    if (!before || method !== 'POST') return before;
    await record(link.contract_id, recipient.email, link.undo ? null : offered);
    return pageAbout(link.contract_id, recipient, offered);
  }

  page('/reminders/unsubscribe', unsubscribe);
  page('/reminders/stop', (request) => choose('stopped', request));
  page('/reminders/not-me', (request) => choose('not-me', request));
}
