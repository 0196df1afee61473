import { officePoliciesView } from '#projections/reports/policies-view.ts';
import {
  contractFactsView,
  reviewOutcomesView,
  stepOutcomesView,
} from '#projections/reports/report-views.ts';
import type { Feature } from '../feature.ts';
import { reportRoutes } from './routes.ts';

/** Figures and the transaction log, now or as of a past instant. */
export const reportsFeature: Feature = {
  routes: [reportRoutes],
  views: [contractFactsView, stepOutcomesView, reviewOutcomesView, officePoliciesView],
};
