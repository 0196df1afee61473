import { z } from 'zod';
import { daysBetween } from '#domain/calendar/dates.ts';
import { endTimeOf } from '#domain/contracts/calendar-entry.ts';
import { calendarDate } from '#domain/input/date.ts';
import { closedSalesOf } from '#projections/daily-work/closed-sales.ts';
import { type DateRange, feedStepsOf } from '#projections/daily-work/feed-steps.ts';
import { appointmentsOf } from '#projections/daily-work/list-appointments.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { type CalendarEvent, calendarEventReply } from './calendar-event-schemas.ts';

const MAX_DAYS = 92;

const rangeQuery = z
  .object({ from: calendarDate('from'), to: calendarDate('to') })
  .refine(({ from, to }) => from <= to && daysBetween(from, to) < MAX_DAYS, {
    error: `to must be on or after from, and the range at most ${MAX_DAYS} days`,
    path: ['to'],
  });

const PLAIN = { time: null, end_time: null, place: null, done: false };

const KINDS = calendarEventReply.shape.kind.options;

/** Within a day: closings, then deadlines, then appointments by their time, then targets. */
const orderOf = ({ date, kind, time, address, id }: CalendarEvent): string =>
  [date, KINDS.indexOf(kind), time ?? '24:00', address, id].join(' ');

async function eventsOf(deps: Dependencies, email: string, range: DateRange): Promise<CalendarEvent[]> {
  const [steps, appointments, sales] = await Promise.all([
    feedStepsOf(deps, email, null, range),
    appointmentsOf(deps, email, range),
    workloadOf(deps, email).then((agents) => closedSalesOf(deps.db, agents, range)),
  ]);
  const events: CalendarEvent[] = [
    ...steps.map((step) => ({
      ...step,
      ...PLAIN,
      kind: step.is_closing ? ('closing' as const) : step.kind,
      id: step.step_id,
      date: step.due_date,
      time: step.due_time,
    })),
    ...appointments.map((appointment) => ({
      ...appointment,
      kind: 'appointment' as const,
      id: appointment.appointment_id,
      end_time: endTimeOf(appointment, appointment.time_zone),
      done: false,
    })),
    ...sales.map((sale) => ({
      ...sale,
      ...PLAIN,
      kind: 'closing' as const,
      id: 'closed',
      title: 'Closed',
      date: sale.closed_on,
      done: true,
    })),
  ];
  return events.sort((one, other) => orderOf(one).localeCompare(orderOf(other)));
}

export function calendarEventRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/calendar/events',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Calendar'],
        summary: "The caller's closings, open steps and appointments from one day to another, in order",
        description: `Both days are included, and the range has at most ${MAX_DAYS} days. Dates are those at each property.`,
        querystring: rangeQuery,
        response: { 200: listReply(calendarEventReply) },
      },
    },
    async ({ query, caller }) => ({ Items: await eventsOf(deps, caller.email, query), next: null }),
  );
}
