import { leaveRoutes } from '#command-api/teams/leave-routes.ts';
import { teamRoutes } from '#command-api/teams/routes.ts';
import { unsentWelcomeRoute } from '#command-api/teams/unsent-route.ts';
import { announceLeaving, LEFT_MAIL, leftComposer } from '#workers/teams/left-letter.ts';
import { WELCOME_MAIL, welcomeComposer, welcomeNewMembers } from '#workers/teams/welcome-letter.ts';
import type { Feature, Parts } from './feature.ts';

export function wireTeams(parts: Parts): Feature {
  return {
    api(api): void {
      teamRoutes(api, parts);
      leaveRoutes(api, parts);
      unsentWelcomeRoute(api, parts);
    },
    reactions: [announceLeaving(parts.accounts), welcomeNewMembers],
    composers: {
      [LEFT_MAIL]: leftComposer(parts.publicUrl),
      [WELCOME_MAIL]: welcomeComposer(parts.accounts, parts.publicUrl),
    },
  };
}
