import { invitationRoutes } from '#command-api/site/share-routes.ts';
import { INVITATION_MAIL, invitationMail } from '#workers/site/share-letter.ts';
import type { Feature, Parts } from './feature.ts';

export function wireInvitations(parts: Parts): Feature {
  return {
    api: (api) => invitationRoutes(api, parts),
    composers: { [INVITATION_MAIL]: invitationMail(parts.accounts, parts.publicUrl) },
  };
}
