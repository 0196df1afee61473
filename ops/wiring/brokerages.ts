import { fileRoutes } from '#command-api/brokerages/file-routes.ts';
import { membershipRoutes } from '#command-api/brokerages/membership-routes.ts';
import { reportRoutes } from '#command-api/reports/routes.ts';
import { filingJob } from '#projections/brokerages/filing.ts';
import type { Feature, Parts } from './feature.ts';

export function wireBrokerages(parts: Parts): Feature {
  return {
    api(api): void {
      membershipRoutes(api, parts);
      fileRoutes(api, parts);
      reportRoutes(api, parts);
    },
    jobs: [filingJob(parts.db, parts)],
  };
}
