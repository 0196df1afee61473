import type { Feature } from '../feature.ts';
import { officeExportRoutes } from './export/routes.ts';

/** Proof about a whole office: its daily seal, and its export for an auditor. */
export const auditFeature: Feature = {
  routes: [officeExportRoutes],
};
