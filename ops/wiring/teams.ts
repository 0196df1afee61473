import { teamRoutes } from '#command-api/teams/routes.ts';
import { WELCOME_MAIL, welcomeComposer, welcomeNewMembers } from '#command-api/teams/welcome-mail.ts';
import type { Feature, Parts } from './feature.ts';

export function wireTeams(parts: Parts): Feature {
  return {
    api: (api) => teamRoutes(api, parts),
    reactions: [welcomeNewMembers],
    composers: { [WELCOME_MAIL]: welcomeComposer(parts.accounts, parts.publicUrl) },
  };
}
