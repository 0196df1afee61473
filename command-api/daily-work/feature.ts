import { datesNeededView } from '#projections/daily-work/dates-needed-view.ts';
import { openTasksView } from '#projections/daily-work/open-tasks-view.ts';
import { calendarMigrations } from '#workers/daily-work/feed-tokens.ts';
import type { Feature } from '../feature.ts';
import { calendarRoutes } from './calendar-routes.ts';
import { datesNeededRoutes } from './dates-needed-routes.ts';
import { liveRoutes } from './live/routes.ts';
import { taskRoutes } from './task-routes.ts';

/** What spans all of a person's contracts: tasks, calendar feeds and live updates. */
export const dailyWorkFeature: Feature = {
  routes: [taskRoutes, datesNeededRoutes, calendarRoutes, liveRoutes],
  views: [openTasksView, datesNeededView],
  migrations: calendarMigrations,
};
