import type { CalendarEvent } from '#command-api/daily-work/calendar-event-schemas.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { ANY_CONTRACT } from '#web/shared/api/live-tags.ts';
import type { List } from '#web/shared/api/pages.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export const { useCalendarEventsQuery } = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    calendarEvents: build.query<CalendarEvent[], { from: CalendarDate; to: CalendarDate }>({
      query: (params) => ({ url: '/calendar/events', params }),
      transformResponse: ({ Items }: List<CalendarEvent>) => Items,
      providesTags: [ANY_CONTRACT],
    }),
  }),
});
