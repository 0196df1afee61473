import { sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { isOverdue } from '#domain/contracts/progress.ts';
import type { StepStatus } from '#domain/contracts/step.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Database } from '../database.ts';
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
  agent_email: string;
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
  const { rows } = await sql<Omit<Task, 'overdue'>>`
    select contract_id, t.step_id, t.step, t.title, t.due_date, t.due_time, t.starts_clock, t.asks_day, t.status,
      t.agent_email, c.address, c.apartment, c.city, c.state, c.zipcode, c.time_zone, c.closed_on
    from (${sql.join(perAgent, sql` union all `)}) t join contract_summaries c using (contract_id) ${firstRows}`.execute(
    db,
  );
  const clockIn = wallClocksAt(now);
  const tasks = rows.map((row) => ({ ...row, overdue: isOverdue(row, clockIn(row.time_zone)) }));
  return pageOf(tasks, limit, (task) => [task.due_date, task.contract_id, task.step]);
}
