import { takeoutRoutes } from '#command-api/transfer/takeout/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireTakeout(parts: Parts): Feature {
  return { api: (api) => takeoutRoutes(api, parts) };
}
