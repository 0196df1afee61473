import { INVITATION_MAIL, invitationMail } from '#command-api/invitations/invitation-mail.ts';
import { invitationRoutes } from '#command-api/invitations/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireInvitations(parts: Parts): Feature {
  return {
    api: (api) => invitationRoutes(api, parts),
    composers: { [INVITATION_MAIL]: invitationMail(parts.accounts, parts.publicUrl) },
  };
}
