import { factorRulesView } from '#projections/brokerages/factor-rules-view.ts';
import { brokerageMembersView, checkBrokerage } from '#projections/brokerages/members-view.ts';
import { checked } from '#projections/runner/view.ts';
import { factorRuleLetter } from '#workers/brokerages/factor-rule-letter.ts';
import { filingJob } from '#workers/brokerages/filing.ts';
import { invitationLetter } from '#workers/brokerages/invitation-letter.ts';
import { memberJoinedLetter, memberLeftLetter } from '#workers/brokerages/membership-letters.ts';
import { reassignmentLetter } from '#workers/brokerages/reassignment-letter.ts';
import { secondMembershipsJob } from '#workers/brokerages/second-memberships.ts';
import type { Feature } from '../feature.ts';
import { bringingRoutes } from './bringing-routes.ts';
import { lackingFileRoutes } from './lacking-routes.ts';
import { brokerageListRoutes } from './list-routes.ts';
import { membershipRoutes } from './membership-routes.ts';
import { secondFactorGate } from './second-factor-gate.ts';
import { secondFactorRoutes } from './second-factor-routes.ts';
import { supervisionRoutes } from './supervision-routes.ts';
import { unsentInvitationRoute } from './unsent-route.ts';

/** A brokerage's members, and its brokers' supervision of their contracts. */
export const brokeragesFeature: Feature = {
  routes: [
    membershipRoutes,
    unsentInvitationRoute,
    bringingRoutes,
    brokerageListRoutes,
    supervisionRoutes,
    lackingFileRoutes,
    secondFactorRoutes,
    secondFactorGate,
  ],
  views: [checked(brokerageMembersView, checkBrokerage), factorRulesView],
  letters: [invitationLetter, memberJoinedLetter, memberLeftLetter, reassignmentLetter, factorRuleLetter],
  jobs: [filingJob, secondMembershipsJob],
};
