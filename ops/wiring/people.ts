import { peopleRoutes } from '#command-api/people/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wirePeople(parts: Parts): Feature {
  return { api: (api) => peopleRoutes(api, parts) };
}
