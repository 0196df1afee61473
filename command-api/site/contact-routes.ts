import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { refuseField } from '#domain/decision.ts';
import { COMPLETE_THE_CAPTCHA, contactForm } from '#domain/site/contact-form.ts';
import { RequestRefused } from '#workers/errors.ts';
import { checkLimits, consume, DAY_MS, type Limit } from '#workers/limits/limits.ts';
import { forwardMessages, isStored, storeMessage, supportAddressOf } from '#workers/site/contact-messages.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { idempotencyKeyOf } from '../http/dispatch.ts';
import { networkOf } from '../http/network.ts';

const UNSOLVED = refuseField('captchaToken', COMPLETE_THE_CAPTCHA);

// No limit is per e-mail address, because anyone could type someone else's and use up their quota.
const limitsFor = (ip: string): Limit[] => [
  { key: ['contact', networkOf(ip)], max: 20, windowMs: DAY_MS },
  { key: ['contact'], max: 500, windowMs: DAY_MS },
];

export function contactRoutes(api: Api, deps: Dependencies): void {
  const { db, clock, captcha } = deps;
  const forwardTo = supportAddressOf(deps);
  captcha.registerRoutes?.(api);
  api.post(
    '/contact',
    {
      config: { public: true },
      schema: {
        tags: ['Contact'],
        summary: 'Write to support',
        body: contactForm,
        response: { 200: z.object({ message_id: z.string() }) },
      },
    },
    async (request) => {
      const { captchaToken, ...written } = request.body;
      const key = idempotencyKeyOf(request) ?? randomUUID();
      // The id omits the captcha, so that a retry is recognized whether it sends the old answer or a new one.
      const id = createHash('sha256')
        .update(JSON.stringify([key, written]))
        .digest('base64url');
      if (await isStored(db, id)) return { message_id: id };

      const limits = limitsFor(request.ip);
      await checkLimits(db, limits, clock());
      const puzzle = await captcha.solvedPuzzle(captchaToken);
      if (!puzzle) throw new RequestRefused(UNSOLVED);

      await db.transaction().execute(async (tx) => {
        if (await storeMessage(tx, { ...written, id, puzzle, received_at: clock() })) {
          await consume(tx, limits, clock());
          if (forwardTo) await forwardMessages(tx, forwardTo);
        } else if (!(await isStored(tx, id))) throw new RequestRefused(UNSOLVED);
      });
      return { message_id: id };
    },
  );
}
