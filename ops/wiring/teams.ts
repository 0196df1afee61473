import { leaveRoutes } from '#command-api/teams/leave-routes.ts';
import { announceLeaving, LEFT_MAIL, leftComposer } from '#command-api/teams/left-mail.ts';
import { teamRoutes } from '#command-api/teams/routes.ts';
import { unsentWelcomeRoute } from '#command-api/teams/unsent-route.ts';
import { WELCOME_MAIL, welcomeComposer, welcomeNewMembers } from '#command-api/teams/welcome-mail.ts';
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
