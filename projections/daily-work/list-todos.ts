import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import { isReadOnly } from '../brokerages/read-only.ts';
import type { Database } from '../database.ts';
import { fetchRows } from '../fetch-rows.ts';
import { type Page, type PageRequest, pageOf } from '../page.ts';
import { sidesMeet } from '../teams/on-side.ts';
import { inScope } from '../teams/scope.ts';
import type { AgentSide } from '../teams/workload.ts';

/**
 * The open to-dos of contracts that are not deleted or read-only, each beside its contract. `due_date` and `holder`
 * depend on other streams, so no view can store them: they are `dueDateOf` and `holderOf` as joins.
 */
export const OPEN_TODOS: RawBuilder<unknown> = sql`(
  select t.todo_id, t.title, t.assignee, t.snoozed_until, t.added_at, c.*,
    coalesce(t.own_date, (d.dates ->> t.step_id)::date + t.days) as due_date,
    coalesce(m.member_email, c.agent_email) as holder
  from todos t join contract_summaries c using (contract_id) join step_dates d using (contract_id)
    left join team_members m
      on (m.member_email, m.agent_email) = (t.assignee, c.agent_email) and ${sidesMeet('m.side', 'c.side')}
  where t.is_open and not c.archived and not ${isReadOnly('c')}
)`;

export interface ListedTodo extends Address {
  contract_id: string;
  todo_id: string;
  title: string;
  due_date: CalendarDate | null;
  assignee: string;
  holder: string;
  snoozed_until: CalendarDate | null;
  agent_email: string;
  time_zone: TimeZone;
}

/** Undated to-dos sort last. */
export const UNDATED = '9999-12-31';

type TodoCursor = [dueDate: CalendarDate, contractId: string, todoId: string];

interface TodoRequest extends PageRequest<TodoCursor> {
  /** Whose contracts, and on which side. Must not be empty. */
  agents: readonly AgentSide[];
  holder: string | undefined;
  /** Leaves out the dated to-dos after this day. */
  through?: CalendarDate | undefined;
}

/** Open to-dos, earliest first. */
export async function listTodos(
  db: Database,
  { agents, holder, through, cursor, limit }: TodoRequest,
): Promise<Page<ListedTodo, TodoCursor>> {
  const order = sql`coalesce(due_date, ${UNDATED}), contract_id, todo_id`;
  const listing = sql<ListedTodo>`
    select contract_id, todo_id, title, due_date, assignee, holder, snoozed_until, agent_email,
      address, apartment, city, state, zipcode, time_zone
    from ${OPEN_TODOS} todo where ${inScope('todo', { agents })}
      ${holder ? sql`and holder = ${holder}` : sql``}
      ${through ? sql`and coalesce(due_date <= ${through}, true)` : sql``}
      ${cursor ? sql`and (${order}) > (${sql.join(cursor)})` : sql``}
    order by ${order} limit ${limit + 1}`;
  const rows = await fetchRows(db, listing, limit);
  return pageOf(rows, limit, (todo) => [todo.due_date ?? UNDATED, todo.contract_id, todo.todo_id]);
}
