import { bringingRoutes } from '#command-api/brokerages/bringing-routes.ts';
import {
  INVITATION_MAIL,
  invitationComposer,
  mailInvitations,
} from '#command-api/brokerages/invitation-mail.ts';
import { brokerageListRoutes } from '#command-api/brokerages/list-routes.ts';
import { membershipRoutes } from '#command-api/brokerages/membership-routes.ts';
import { supervisionRoutes } from '#command-api/brokerages/supervision-routes.ts';
import { reportRoutes } from '#command-api/reports/routes.ts';
import { filingJob } from '#projections/brokerages/filing.ts';
import type { Feature, Parts } from './feature.ts';

export function wireBrokerages(parts: Parts): Feature {
  return {
    api(api): void {
      membershipRoutes(api, parts);
      bringingRoutes(api, parts);
      brokerageListRoutes(api, parts);
      supervisionRoutes(api, parts);
      reportRoutes(api, parts);
    },
    reactions: [mailInvitations],
    composers: { [INVITATION_MAIL]: invitationComposer(parts, parts.publicUrl) },
    jobs: [filingJob(parts.db, parts)],
  };
}
