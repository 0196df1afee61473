import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { invitationForm } from '#domain/site/share-form.ts';
import { consume } from '#workers/limits/limits.ts';
import { queueMail } from '#workers/outbox/outbox.ts';
import { SHARE_MAIL } from '#workers/site/share-letter.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { idempotencyKeyOf } from '../http/dispatch.ts';
import { shareLimits } from './share-limits.ts';

const body = invitationForm.extend({
  invitation_id: z
    .guid('invitation_id must be a UUID')
    .toLowerCase()
    .optional()
    .describe('A repeat of it with the same address and message sends nothing more'),
  realtor_email: z.unknown().optional().describe('Ignored: the sender is the caller'),
});

export function shareRoutes(api: Api, { db, clock }: Dependencies): void {
  api.post(
    '/invitations',
    {
      schema: {
        tags: ['Contact'],
        summary: 'Invite a friend by e-mail',
        body,
        response: { 200: z.object({ invitation_id: z.string() }) },
      },
    },
    async (request) => {
      const { friend_email: to, message } = request.body;
      const from = request.caller.email;
      const id = request.body.invitation_id ?? idempotencyKeyOf(request) ?? randomUUID();
      await db.transaction().execute(async (tx) => {
        // A retry with a corrected address or message is another invitation.
        const said = createHash('sha256')
          .update(JSON.stringify([to, message ?? null]))
          .digest('base64url');
        const key = `${SHARE_MAIL}:${from}:${id}:${said}`;
        const isNew = await queueMail(tx, { key, kind: SHARE_MAIL, to, details: { from, message } });
        if (isNew) await consume(tx, shareLimits(from, to, request.ip), clock());
      });
      return { invitation_id: id };
    },
  );
}
