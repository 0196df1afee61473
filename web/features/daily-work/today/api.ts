import type { CalendarEvent } from '#command-api/daily-work/calendar-event-schemas.ts';
import type { Task, UnsettledContract } from '#command-api/daily-work/schemas.ts';
import type { OpenTodo } from '#command-api/daily-work/todo-schemas.ts';
import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { ANY_CONTRACT } from '#web/shared/api/live-tags.ts';
import { contractsApi } from '#web/shared/contract/api.ts';

export const {
  useTasksInfiniteQuery,
  useTodosInfiniteQuery,
  useAppointmentsAroundQuery,
  useDatesNeededInfiniteQuery,
} = contractsApi.injectEndpoints({
  endpoints: (build) => ({
    /** The argument is the last due date to include. */
    tasks: build.infiniteQuery<{ Items: Task[]; next: string | null }, CalendarDate, string>({
      infiniteQueryOptions: { initialPageParam: '', getNextPageParam: (page) => page.next },
      query: ({ queryArg, pageParam }) => ({
        url: '/tasks',
        params: { through: queryArg, limit: 1000, cursor: pageParam || undefined },
      }),
      providesTags: [ANY_CONTRACT],
    }),
    todos: build.infiniteQuery<{ Items: OpenTodo[]; next: string | null }, void, string>({
      infiniteQueryOptions: { initialPageParam: '', getNextPageParam: (page) => page.next },
      query: ({ pageParam }) => ({
        url: '/todos',
        params: { whose: 'all', limit: 1000, cursor: pageParam || undefined },
      }),
      providesTags: [ANY_CONTRACT],
    }),
    /** The argument is the UTC date. The date at a property can be a day either side of it. */
    appointmentsAround: build.query<CalendarEvent[], CalendarDate>({
      query: (date) => ({
        url: '/calendar/events',
        params: { from: addDays(date, -1), to: addDays(date, 1) },
      }),
      transformResponse: ({ Items }: { Items: CalendarEvent[] }) =>
        Items.filter(({ kind }) => kind === 'appointment'),
      providesTags: [ANY_CONTRACT],
    }),
    datesNeeded: build.infiniteQuery<{ Items: UnsettledContract[]; next: string | null }, void, string>({
      infiniteQueryOptions: { initialPageParam: '', getNextPageParam: (page) => page.next },
      query: ({ pageParam }) => ({
        url: '/dates-needed',
        params: { limit: 1000, cursor: pageParam || undefined },
      }),
      providesTags: [ANY_CONTRACT],
    }),
  }),
});
