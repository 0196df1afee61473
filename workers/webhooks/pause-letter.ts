import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { DAYS_KEPT, PAUSE_WORDS } from '#domain/webhooks/webhook.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { brokersOf } from '#projections/brokerages/members-view.ts';
import type { Database } from '#projections/database.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';
import { findWebhook, type Webhook } from './webhooks.ts';

const PAUSED = 'webhook-paused';

/** A mail names only the host, since the rest of an address can hold a token. */
export const hostOf = ({ url }: Pick<Webhook, 'url'>): string => new URL(url).host;

export async function queuePauseMail(db: Database, { id, email, brokerageId }: Webhook): Promise<void> {
  const readers = new Set([email, ...(brokerageId ? await brokersOf(db, brokerageId) : [])]);
  await queueMails(
    db,
    [...readers].map((to) => ({ key: `${PAUSED}:${randomUUID()}`, kind: PAUSED, to, details: { id } })),
  );
}

export const pauseLetter: LetterKind = {
  kind: PAUSED,

  async compose({ to, details }, { db, brokerages, publicUrl }): Promise<Letter | null> {
    const webhook = await findWebhook(db, z.object({ id: z.string() }).parse(details).id);
    if (!webhook?.paused) return null;
    const { id, brokerageId, paused } = webhook;
    if (brokerageId && !isBrokerOf(await unlessUnreadable(brokerages.load(brokerageId)), to)) return null;
    return {
      subject: `Your ${brokerageId ? "brokerage's " : ''}webhook to ${hostOf(webhook)} is paused`,
      blocks: [
        { type: 'paragraph', text: PAUSE_WORDS[paused] },
        {
          type: 'paragraph',
          text: `Nothing is sent to it now. New changes wait for up to ${DAYS_KEPT} days, and go when you resume it.`,
        },
        { type: 'button', label: 'See its deliveries', url: `${publicUrl}/programs/webhooks/${id}` },
      ],
      footer: 'You get this e-mail because you manage the webhook.',
    };
  },
};
