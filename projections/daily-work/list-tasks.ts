import { sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { isOverdue } from '#domain/contracts/progress.ts';
import type { StepStatus } from '#domain/contracts/step.ts';
import { snoozeOn } from '#domain/daily-work/snooze.ts';
import type { StepContact } from '#domain/daily-work/waited-on.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Responsible, StepKind } from '#domain/plans/plan.ts';
import { type Database, prepared } from '../database.ts';
import { fetchRows } from '../fetch-rows.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import { onSide } from '../teams/on-side.ts';
import type { AgentSide } from '../teams/workload.ts';

export interface Task extends Address {
  contract_id: string;
  step_id: string;
  step: number;
  title: string;
  due_date: CalendarDate;
  due_time: string | null;
  starts_clock: boolean;
  asks_day: boolean;
  status: StepStatus;
  kind: StepKind;
  responsible: Responsible;
  contact: StepContact | null;
  snoozed_until: CalendarDate | null;
  agent_email: string;
  coordinator_email: string;
  time_zone: TimeZone;
  overdue: boolean;
  closed_on: CalendarDate | null;
}

type TaskCursor = [dueDate: CalendarDate, contractId: string, step: number];

interface TaskRequest extends PageRequest<TaskCursor> {
  /** Whose contracts, and on which side. Must not be empty. */
  agents: readonly AgentSide[];
  through?: CalendarDate | undefined;
  now: Instant;
}

/** Open steps, earliest first. */
export async function listTasks(
  db: Database,
  { agents, through, now, cursor, limit }: TaskRequest,
): Promise<Page<Task, TaskCursor>> {
  const firstRows = sql`order by due_date, contract_id, step limit ${limit + 1}`;
  // One short index scan per agent, so that the cost depends on the page size, not the office's size.
  const perAgent = agents.map(
    ({ agent, side }) => sql`(
      select * from open_tasks where agent_email = ${agent} and ${onSide('side', side)}
      ${through ? sql`and due_date <= ${through}` : sql``}
      ${cursor ? sql`and (due_date, contract_id, step) > (${sql.join(cursor)})` : sql``} ${firstRows})`,
  );
  // A snoozed target may have been made a deadline since.
  const listing = sql<Task>`
    select contract_id, step_id, step, title, due_date, due_time, starts_clock, asks_day, status, kind, responsible,
      contact, coordinator_email, agent_email, address, apartment, city, state, zipcode, time_zone, closed_on,
      false as overdue,
      case when kind = 'target' then (
        select snoozed_until from step_snoozes s where (s.contract_id, s.step_id) = (t.contract_id, t.step_id)
      ) end as snoozed_until
    from (${sql.join(perAgent, sql` union all `)}) t ${firstRows}`;
  const tasks = await fetchRows(db, prepared(listing), limit);
  const clockIn = wallClocksAt(now);
  for (const task of tasks) {
    const clock = clockIn(task.time_zone);
    task.snoozed_until = snoozeOn(clock.date, task.snoozed_until);
    task.overdue = isOverdue(task, clock);
  }
  return pageOf(tasks, limit, (task) => [task.due_date, task.contract_id, task.step]);
}
