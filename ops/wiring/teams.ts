import { teamRoutes } from '#command-api/teams/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireTeams(parts: Parts): Feature {
  return { api: (api) => teamRoutes(api, parts) };
}
