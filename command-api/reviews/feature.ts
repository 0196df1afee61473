import { officeChecklistsView, openFilesView } from '#projections/reviews/checklist-views.ts';
import { filedContentsView } from '#projections/reviews/filed-contents-view.ts';
import { reviewQueueView } from '#projections/reviews/queue-view.ts';
import { wantedDocumentsView } from '#projections/reviews/wanted-documents-view.ts';
import { brokerLetters } from '#workers/reviews/broker-letters.ts';
import { queueReadingJob, readingSweepJob } from '#workers/reviews/reading-job.ts';
import { readingMigrations } from '#workers/reviews/readings.ts';
import { checklistJob } from '#workers/reviews/spread-checklist.ts';
import type { Feature } from '../feature.ts';
import { fileRoutes } from './file-routes.ts';
import { reviewListRoutes } from './list-routes.ts';
import { officeRoutes } from './office-routes.ts';

/** The broker's desk: the office's checklist, the review of each document, and how long files are kept. */
export const reviewsFeature: Feature = {
  routes: [officeRoutes, fileRoutes, reviewListRoutes],
  views: [officeChecklistsView, openFilesView, reviewQueueView, filedContentsView, wantedDocumentsView],
  migrations: readingMigrations,
  letters: brokerLetters,
  jobs: [checklistJob, queueReadingJob, readingSweepJob],
};
