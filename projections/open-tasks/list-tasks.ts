import { sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { isOverdue } from '#domain/contract/progress.ts';
import { type Database, prepared } from '../database.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import { onSide } from '../teams/on-side.ts';
import type { AgentSide } from '../teams/workload.ts';
import type { ListedTask } from './open-tasks-view.ts';

export interface Task extends ListedTask {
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
      select due_date, contract_id, step, listed from open_tasks where agent_email = ${agent} and ${onSide('side', side)}
      ${through ? sql`and due_date <= ${through}` : sql``}
      ${cursor ? sql`and (due_date, contract_id, step) > (${sql.join(cursor)})` : sql``} ${firstRows})`,
  );
  const { rows } = await prepared<{ listed: ListedTask }>(
    sql`select listed from (${sql.join(perAgent, sql` union all `)}) each_agent ${firstRows}`,
  ).execute(db);
  const clockIn = wallClocksAt(now);
  const tasks = rows.map(({ listed }) =>
    Object.assign(listed, { overdue: isOverdue(listed, clockIn(listed.time_zone)) }),
  );
  return pageOf(tasks, limit, (task) => [task.due_date, task.contract_id, task.step]);
}
