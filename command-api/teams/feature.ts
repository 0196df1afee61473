import { checked } from '#projections/runner/view.ts';
import { teamBlocksView } from '#projections/teams/blocks-view.ts';
import { agentInvitationsView } from '#projections/teams/invitations-view.ts';
import { checkAccount, teamMembersView } from '#projections/teams/team-members-view.ts';
import { agentInvitationLetter } from '#workers/teams/agent-invitation-letter.ts';
import { leftLetter } from '#workers/teams/left-letter.ts';
import { removedLetter } from '#workers/teams/removed-letter.ts';
import { welcomeLetter } from '#workers/teams/welcome-letter.ts';
import type { Feature } from '../feature.ts';
import { invitationRoutes } from './invitation-routes.ts';
import { leaveRoutes } from './leave-routes.ts';
import { teamRoutes } from './routes.ts';
import { unsentRoute } from './unsent-route.ts';

/** An agent's coordinators. */
export const teamsFeature: Feature = {
  routes: [teamRoutes, invitationRoutes, leaveRoutes, unsentRoute],
  views: [checked(teamMembersView, checkAccount), teamBlocksView, agentInvitationsView],
  letters: [welcomeLetter, leftLetter, removedLetter, agentInvitationLetter],
};
