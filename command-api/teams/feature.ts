import { checked } from '#projections/runner/view.ts';
import { teamBlocksView } from '#projections/teams/blocks-view.ts';
import { checkAccount, teamMembersView } from '#projections/teams/team-members-view.ts';
import { leftLetter } from '#workers/teams/left-letter.ts';
import { welcomeLetter } from '#workers/teams/welcome-letter.ts';
import type { Feature } from '../feature.ts';
import { leaveRoutes } from './leave-routes.ts';
import { teamRoutes } from './routes.ts';
import { unsentWelcomeRoute } from './unsent-route.ts';

/** An agent's coordinators. */
export const teamsFeature: Feature = {
  routes: [teamRoutes, leaveRoutes, unsentWelcomeRoute],
  views: [checked(teamMembersView, checkAccount), teamBlocksView],
  letters: [welcomeLetter, leftLetter],
};
