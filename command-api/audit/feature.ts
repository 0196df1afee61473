import type { Feature } from '../feature.ts';

/** Proof about a whole office: its daily seal, and its export for an auditor. */
export const auditFeature: Feature = {};
