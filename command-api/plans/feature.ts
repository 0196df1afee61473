import { withMessages } from '#domain/plans/plan-message.ts';
import { savedPlansView } from '#projections/plans/saved-plans-view.ts';
import { checked } from '#projections/runner/view.ts';
import type { Feature } from '../feature.ts';
import { deadlineRoutes } from './deadline-routes.ts';
import { planRoutes } from './routes.ts';
import { planReply } from './schemas.ts';

/** Built-in and saved plans, and each state's way of counting days. */
export const plansFeature: Feature = {
  routes: [planRoutes, deadlineRoutes],
  views: [
    checked(
      savedPlansView,
      ({ plan, version, agentEmail }) =>
        void planReply.parse({ ...withMessages(plan), version, owner: agentEmail }),
    ),
  ],
};
