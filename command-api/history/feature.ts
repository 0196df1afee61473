import { feedEventsView } from '#projections/history/feed-events-view.ts';
import { saleDaysView } from '#projections/history/sale-days-view.ts';
import { streamEndsView } from '#projections/runner/stream-ends/stream-ends-view.ts';
import { verificationMigrations } from '#workers/history/last-verification.ts';
import { setAsideJob } from '#workers/history/set-aside-job.ts';
import { setAsideLetter } from '#workers/history/set-aside-letter.ts';
import { exportMigrations } from '#workers/history/signing-key.ts';
import type { Feature } from '../feature.ts';
import { exportRoutes } from './exports/routes.ts';
import { feedRoutes } from './feed-routes.ts';
import { historyRoutes } from './routes.ts';
import { setAsideRoutes } from './set-aside-routes.ts';

/** A contract's history and its signed exports, the feed of all changes, and streams that cannot be read. */
export const historyFeature: Feature = {
  routes: [historyRoutes, feedRoutes, exportRoutes, setAsideRoutes],
  views: [streamEndsView, feedEventsView, saleDaysView],
  migrations: [...exportMigrations, ...verificationMigrations],
  letters: [setAsideLetter],
  jobs: [setAsideJob],
};
