import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { wallClocksAt } from '#domain/calendar/wall-clock.ts';
import type { Accounts } from '#event-store/repositories.ts';
import { type Database, jsonRows } from '../database.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import { onSide } from '../teams/on-side.ts';
import { type AgentSide, workloadOf } from '../teams/workload.ts';
import { type ListedTask, type Task, toTask } from './listed-task.ts';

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
  condition: RawBuilder<unknown> = sql`true`,
): Promise<Page<Task, TaskCursor>> {
  const firstRows = sql`order by due_date, contract_id, step limit ${limit + 1}`;
  // One short index scan for each agent, so that the cost follows the page and not the size of the office.
  const perAgent = agents.map(
    ({ agent, side }) => sql`(
      select due_date, contract_id, step, listed from open_tasks where agent_email = ${agent} and ${onSide('side', side)}
      ${through ? sql`and due_date <= ${through}` : sql``}
      ${cursor ? sql`and (due_date, contract_id, step) > (${sql.join(cursor)})` : sql``} ${firstRows})`,
  );
  const rows = await jsonRows<ListedTask>(
    db,
    sql`select listed from (${sql.join(perAgent, sql` union all `)}) each_agent where ${condition} ${firstRows}`,
  );
  const clockIn = wallClocksAt(now);
  const tasks = rows.map((listed) => toTask(listed, clockIn));
  return pageOf(tasks, limit, (task) => [task.due_date, task.contract_id, task.step]);
}

/** The open steps of all that someone works on. Most people are on no team, and for them it takes one statement. */
export async function listTasksOf(
  deps: { db: Database; accounts: Accounts },
  email: string,
  request: Omit<TaskRequest, 'agents'>,
): Promise<Page<Task, TaskCursor>> {
  const onNoTeam = sql`not exists (select from team_members where member_email = ${email})`;
  const own = await listTasks(deps.db, { ...request, agents: [{ agent: email, side: 'both' }] }, onNoTeam);
  if (own.items.length > 0) return own;
  return listTasks(deps.db, { ...request, agents: await workloadOf(deps, email) });
}
