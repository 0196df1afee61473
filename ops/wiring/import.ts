import type { Gate } from '#command-api/contracts/access.ts';
import { importRoutes } from '#command-api/transfer/import/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireImport(parts: Parts, gate: Gate): Feature {
  return { api: (api) => importRoutes(api, parts, gate) };
}
