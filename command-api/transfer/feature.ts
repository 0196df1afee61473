import type { Feature } from '../feature.ts';
import { importRoutes } from './import/routes.ts';
import { takeoutRoutes } from './takeout/routes.ts';

/** Importing spreadsheets, and downloading everything in an account. */
export const transferFeature: Feature = {
  routes: [importRoutes, takeoutRoutes],
};
