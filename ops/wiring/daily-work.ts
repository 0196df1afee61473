import { calendarRoutes } from '#command-api/calendar/routes.ts';
import { liveRoutes } from '#command-api/live/routes.ts';
import { searchRoutes } from '#command-api/search/routes.ts';
import { datesNeededRoutes } from '#command-api/tasks/dates-needed-routes.ts';
import { taskRoutes } from '#command-api/tasks/routes.ts';
import type { Feature, Parts } from './feature.ts';

/** What spans all of a person's contracts. */
export function wireDailyWork(parts: Parts): Feature {
  return {
    api(api): void {
      taskRoutes(api, parts);
      datesNeededRoutes(api, parts);
      liveRoutes(api, parts, parts.logger);
      searchRoutes(api, parts);
      calendarRoutes(api, parts, parts.publicUrl);
    },
  };
}
