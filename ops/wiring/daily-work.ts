import { searchRoutes } from '#command-api/contracts/search-routes.ts';
import { calendarRoutes } from '#command-api/daily-work/calendar-routes.ts';
import { datesNeededRoutes } from '#command-api/daily-work/dates-needed-routes.ts';
import { liveRoutes } from '#command-api/daily-work/live/routes.ts';
import { taskRoutes } from '#command-api/daily-work/task-routes.ts';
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
