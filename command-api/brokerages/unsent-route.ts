import { brokerageAggregate } from '#domain/brokerages/brokerage.ts';
import { streamName } from '#event-store/streams.ts';
import { INVITATION_MAIL } from '#workers/brokerages/invitation-letter.ts';
import { unsentInvitations } from '#workers/limits/invitation-mail.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { unsentReply } from '../teams/unsent-schemas.ts';
import { supervisedBrokerage } from './supervised-brokerage.ts';

export function unsentInvitationRoute(api: Api, deps: Dependencies): void {
  api.get(
    '/brokerage/unsent',
    {
      schema: {
        tags: ['Brokerages'],
        summary: 'The open invitations whose e-mail has not gone, for brokers',
        response: { 200: unsentReply },
      },
    },
    async ({ caller }) => {
      const { id, invitations } = await supervisedBrokerage(deps, caller.email);
      const unsent = await unsentInvitations(deps.db, INVITATION_MAIL, streamName(brokerageAggregate, id));
      return {
        Items: unsent.filter(({ email }) => invitations.some((open) => open.email === email)),
        next: null,
      };
    },
  );
}
