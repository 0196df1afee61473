import { lackingFilesView } from '#projections/documents/lacking-files.ts';
import { documentMigrations } from '#workers/documents/leases.ts';
import { documentSweepJob } from '#workers/documents/sweep-job.ts';
import type { Feature } from '../feature.ts';
import { documentRoutes } from './routes.ts';
import { uploadRoute } from './upload-route.ts';

export const documentsFeature: Feature = {
  routes: [documentRoutes, uploadRoute],
  views: [lackingFilesView],
  migrations: documentMigrations,
  jobs: [documentSweepJob],
  // Image previews are fetched with the token and shown from a blob URL.
  contentSources: () => [{ 'img-src': ['blob:'] }],
};
