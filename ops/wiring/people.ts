import { linkPageRoutes } from '#command-api/people/links/page-routes.ts';
import { linkRoutes } from '#command-api/people/links/routes.ts';
import { peopleRoutes } from '#command-api/people/routes.ts';
import { queueLinkChecks } from '#workers/people/link-checks.ts';
import { invitationComposer, invitationRecorder, LINK_INVITATION } from '#workers/people/link-letter.ts';
import { LINK_TO_PASS_ON, linkRenewalJob, passOnWording } from '#workers/people/link-renewal.ts';
import { teamNoticeComposer } from '#workers/people/team-notices.ts';
import type { Feature, Parts } from './feature.ts';

/** A contract's people, and the links that let them in without an account. */
export function wirePeople(parts: Parts): Feature {
  const { rateLimitPerMinute } = parts.settings;
  return {
    composers: {
      [LINK_INVITATION]: invitationComposer(parts),
      [LINK_TO_PASS_ON]: teamNoticeComposer(parts, passOnWording),
    },
    reactions: queueLinkChecks,
    jobs: [linkRenewalJob(parts, parts.logger)],
    afterDelivery: { [LINK_INVITATION]: invitationRecorder(parts) },
    api(api): void {
      peopleRoutes(api, parts);
      linkRoutes(api, parts);
    },
    pages: (app) => void app.register(linkPageRoutes, { ...parts, rateLimitPerMinute }),
  };
}
