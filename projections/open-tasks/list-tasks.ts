import { sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Database } from '../database.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import { onSide } from '../teams/on-side.ts';
import type { AgentSide } from '../teams/workload.ts';
import type { OpenTaskRow } from './open-tasks-view.ts';

export interface Task extends Omit<OpenTaskRow, 'audience' | 'side'>, Address {
  time_zone: TimeZone;
  overdue: boolean;
}

export type TaskCursor = [dueDate: CalendarDate, contractId: string, step: number];

export interface TaskRequest extends PageRequest<TaskCursor> {
  /** Whose contracts, and on which side. There is at least one. */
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
  // One short index scan for each agent, so that the cost follows the page and not the size of the office.
  const perAgent = agents.map(
    ({ agent, side }) => sql`(
      select * from open_tasks where agent_email = ${agent} and ${onSide('side', side)}
      ${through ? sql`and due_date <= ${through}` : sql``}
      ${cursor ? sql`and (due_date, contract_id, step) > (${sql.join(cursor)})` : sql``} ${firstRows})`,
  );
  const { rows } = await sql<Task>`
    select t.contract_id, t.step_id, t.step, t.title, t.due_date, t.due_time, t.starts_clock, t.status, t.agent_email,
      c.address, c.apartment, c.city, c.state, c.zipcode, c.time_zone,
      t.due_date + coalesce(t.due_time, '24:00')::time <= ${now}::timestamptz at time zone c.time_zone as overdue
    from (select * from (${sql.join(perAgent, sql` union all `)}) each_agent ${firstRows}) t
    join contract_summaries c using (contract_id)
    order by t.due_date, t.contract_id, t.step`.execute(db);
  return pageOf(rows, limit, (task) => [task.due_date, task.contract_id, task.step]);
}
