import { z } from 'zod';
import { emailOf } from '#domain/aggregate.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMail } from '../outbox/outbox.ts';

const ADDED = 'webhook-added';

const added = z.object({ host: z.string(), brokerageId: z.string().nullable() });

/** A thief who has a session could add one, and go on reading after the session has ended. */
export const addedLetter: LetterKind = {
  kind: ADDED,

  queuedBy: {
    type: 'WebhookAdded',
    async react({ id, actor, data }, tx): Promise<void> {
      const to = emailOf(actor);
      if (to) await queueMail(tx, { key: `${ADDED}:${id}`, kind: ADDED, to, details: added.parse(data) });
    },
  },

  async compose({ details }, { publicUrl }): Promise<Letter> {
    const { host, brokerageId } = added.parse(details);
    return {
      subject: 'A webhook was added to your account',
      blocks: [
        {
          type: 'paragraph',
          text: `Changes to ${brokerageId ? "your brokerage's files" : 'the contracts that you work on'} are now sent to ${host}.`,
        },
        {
          type: 'warning',
          title: 'If this was not you',
          text: 'Remove the webhook, and reset your password.',
        },
        { type: 'button', label: 'See your webhooks', url: `${publicUrl}/programs` },
      ],
    };
  },
};
