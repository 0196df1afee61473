import { z } from 'zod';
import { parseStream } from '#event-store/streams.ts';
import { rulesBinding } from '#projections/brokerages/factor-rules-view.ts';
import { withSecondFactor } from '../identity/factors.ts';
import type { LetterKind } from '../letters.ts';
import type { Letter } from '../outbox/letter.ts';
import { queueMails } from '../outbox/outbox.ts';
import { officeCoordinators } from './office-coordinators.ts';

const KIND = 'second-factor-required';

const details = z.object({ brokerageId: z.string(), broker: z.string() });

/** Goes to those who lack a second factor when their brokerage begins to require one, at most once a day. */
export const factorRuleLetter: LetterKind = {
  kind: KIND,

  queuedBy: {
    type: 'SecondFactorRuleChanged',
    async react({ stream, data, actor, recordedAt }, tx, { accounts, brokerages }): Promise<void> {
      if (actor.kind !== 'user' || !z.object({ required: z.boolean() }).parse(data).required) return;
      const brokerage = await brokerages.load(parseStream(stream).id);
      if (!brokerage) return;
      const bound = [
        ...brokerage.members.map(({ email }) => email),
        ...(await officeCoordinators(accounts, brokerage)),
      ];
      const ready = await withSecondFactor(tx, bound);
      await queueMails(
        tx,
        bound
          .filter((to) => !ready.has(to))
          .map((to) => ({
            key: `${KIND}:${brokerage.id}:${recordedAt.slice(0, 10)}:${to}`,
            kind: KIND,
            to,
            details: { brokerageId: brokerage.id, broker: actor.email },
          })),
      );
    },
  },

  async compose(mail, deps): Promise<Letter | null> {
    const { brokerageId, broker } = details.parse(mail.details);
    const rule = (await rulesBinding(deps, mail.to)).find(({ brokerage }) => brokerage.id === brokerageId);
    if (!rule || (await withSecondFactor(deps.db, [mail.to])).size > 0) return null;
    const whom = rule.agent ? `coordinators of its agents, and you work for ${rule.agent}` : 'members';
    return {
      subject: 'Set up a second factor to keep working',
      replyTo: broker,
      blocks: [
        { type: 'paragraph', text: `${rule.brokerage.name} now requires a second factor of all ${whom}.` },
        {
          type: 'paragraph',
          text: 'Until you set up an authenticator app on your phone, you cannot open your contracts, and your API keys do not work.',
        },
        { type: 'button', label: 'Set it up', url: `${deps.publicUrl}/second-factor` },
      ],
      footer: `${broker} (verified address) turned this on in Closing Countdown.`,
    };
  },
};
