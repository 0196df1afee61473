import { sealChainsView } from '#projections/audit/seals/chains-view.ts';
import { dailySealJob } from '#workers/audit/seals/daily-job.ts';
import { sealMigrations } from '#workers/audit/seals/seal-files.ts';
import { sealLetter } from '#workers/audit/seals/seal-letter.ts';
import type { Feature } from '../feature.ts';
import { exportRecordRoutes } from './export/record-routes.ts';
import { officeExportRoutes } from './export/routes.ts';
import { checkSealRoutes } from './seals/check-routes.ts';
import { sealRoutes } from './seals/routes.ts';

/** Proof about a whole office: its daily seal, and its export for an auditor. */
export const auditFeature: Feature = {
  routes: [officeExportRoutes, exportRecordRoutes, sealRoutes, checkSealRoutes],
  views: [sealChainsView],
  migrations: sealMigrations,
  letters: [sealLetter],
  jobs: [(deps) => (deps.dailySeals ? dailySealJob(deps) : undefined)],
};
