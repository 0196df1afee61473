import { bringingRoutes } from '#command-api/brokerages/bringing-routes.ts';
import { brokerageListRoutes } from '#command-api/brokerages/list-routes.ts';
import { membershipRoutes } from '#command-api/brokerages/membership-routes.ts';
import { supervisionRoutes } from '#command-api/brokerages/supervision-routes.ts';
import { unsentInvitationRoute } from '#command-api/brokerages/unsent-route.ts';
import { reportRoutes } from '#command-api/reports/routes.ts';
import { filingJob } from '#workers/brokerages/filing.ts';
import {
  INVITATION_MAIL,
  invitationComposer,
  mailInvitations,
} from '#workers/brokerages/invitation-letter.ts';
import {
  announceReassignments,
  REASSIGNMENT_MAIL,
  reassignmentComposer,
} from '#workers/brokerages/reassignment-letter.ts';
import { secondMembershipsJob } from '#workers/brokerages/second-memberships.ts';
import type { Feature, Parts } from './feature.ts';

export function wireBrokerages(parts: Parts): Feature {
  return {
    api(api): void {
      membershipRoutes(api, parts);
      unsentInvitationRoute(api, parts);
      bringingRoutes(api, parts);
      brokerageListRoutes(api, parts);
      supervisionRoutes(api, parts);
      reportRoutes(api, parts);
    },
    reactions: [announceReassignments(parts.contracts), mailInvitations],
    composers: {
      [REASSIGNMENT_MAIL]: reassignmentComposer(parts.contracts, parts.publicUrl),
      [INVITATION_MAIL]: invitationComposer(parts, parts.publicUrl),
    },
    jobs: [filingJob(parts.db, parts), secondMembershipsJob(parts)],
  };
}
