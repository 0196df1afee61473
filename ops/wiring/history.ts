import { exportRoutes } from '#command-api/history/exports/routes.ts';
import { historyRoutes } from '#command-api/history/routes.ts';
import type { Feature, Parts } from './feature.ts';

export function wireHistory(parts: Parts): Feature {
  return {
    api(api): void {
      historyRoutes(api, parts);
      exportRoutes(api, parts);
    },
  };
}
