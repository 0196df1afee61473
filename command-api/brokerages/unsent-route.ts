import { brokerageAggregate } from '#domain/brokerage/brokerage.ts';
import { streamName } from '#event-store/streams.ts';
import type { Api } from '../http/api.ts';
import { unsentLimitedMails } from '../limits/limited-mail.ts';
import { unsentReply } from '../limits/schemas.ts';
import type { Services } from '../services.ts';
import { INVITATION_MAIL } from './invitation-mail.ts';
import { ownBrokerage } from './own-brokerage.ts';

export function unsentInvitationRoute(api: Api, services: Services): void {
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
      const { id, invitations } = await ownBrokerage(services, caller.email);
      const unsent = await unsentLimitedMails(
        services.db,
        INVITATION_MAIL,
        streamName(brokerageAggregate, id),
      );
      return {
        Items: unsent.filter(({ email }) => invitations.some((open) => open.email === email)),
        next: null,
      };
    },
  );
}
