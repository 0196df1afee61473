import type { Readable } from 'node:stream';
import { addDays, type CalendarDate, type Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import { isOwnStep } from '#domain/daily-work/own-step.ts';
import { snoozeOn } from '#domain/daily-work/snooze.ts';
import { isOverdueOn } from '#domain/daily-work/todo-status.ts';
import type { Task } from '#projections/daily-work/list-tasks.ts';
import { listTasks } from '#projections/daily-work/list-tasks.ts';
import { type ListedTodo, listTodos, UNDATED } from '#projections/daily-work/list-todos.ts';
import type { AgentSide } from '#projections/teams/workload.ts';
import { CONTRACT_COLUMNS, yesOrNo } from '../contracts/csv/contract-columns.ts';
import { contractLoader } from '../contracts/csv/contract-loader.ts';
import { readEach, WHOLE_LIST } from '../contracts/csv/whole-list.ts';
import type { Dependencies } from '../dependencies.ts';
import { type Columns, csvStream } from '../http/csv.ts';

/** A step or a to-do. */
interface Work
  extends Pick<
    Task,
    | 'contract_id'
    | 'agent_email'
    | 'time_zone'
    | 'title'
    | 'due_time'
    | 'status'
    | 'overdue'
    | 'snoozed_until'
  > {
  kind: keyof typeof KINDS;
  due_date: CalendarDate | null;
  holder?: string;
}

type Row = { work: Work; record: ContractRecord };

const KINDS = { deadline: 'Deadline', target: 'Target', todo: 'To-do' };

const STEP_COLUMNS: Columns<Row> = {
  Step: ({ work }) => work.title,
  'Step due': ({ work }) => work.due_date,
  'Step cut-off': ({ work }) => work.due_time,
  'Step progress': ({ work }) => work.status,
  Overdue: ({ work }) => yesOrNo(work.overdue),
};

const TODO_COLUMNS: Columns<Row> = {
  Kind: ({ work }) => KINDS[work.kind],
  Assignee: ({ work }) => work.holder ?? null,
  'Snoozed until': ({ work }) => work.snoozed_until,
};

function workOf(todo: ListedTodo, now: Instant): Work {
  const today = todayAt(now, todo.time_zone);
  return {
    ...todo,
    kind: 'todo',
    due_time: null,
    status: 'Not Started',
    overdue: isOverdueOn(today, todo.due_date),
    snoozed_until: snoozeOn(today, todo.snoozed_until),
  };
}

interface TasksRequest {
  agents: readonly AgentSide[];
  /** Ends the list that many days after today at each property. */
  days: number | undefined;
  /** Keeps only this person's own. */
  owner: string | undefined;
  withTodos: boolean;
}

/** Open steps, and to-dos if they are wanted, by date and each beside its contract. */
export async function tasksCsv(
  { db, bulkContracts, clock }: Dependencies,
  { agents, days, owner, withTodos }: TasksRequest,
): Promise<Readable> {
  const now = clock();
  // A day more, since a property's date can be ahead of UTC's.
  const through = days === undefined ? undefined : addDays(now.slice(0, 10), days + 1);
  const list = { agents, through, ...WHOLE_LIST };
  const { items: tasks } = await listTasks(db, { ...list, now });
  const todos = withTodos ? (await listTodos(db, { ...list, holder: owner })).items : [];
  const items: Work[] = [
    ...tasks.filter((task) => !owner || isOwnStep(task, owner)),
    ...todos.map((todo) => workOf(todo, now)),
  ].sort((one, other) => (one.due_date ?? UNDATED).localeCompare(other.due_date ?? UNDATED));

  const loader = contractLoader({ db, bulkContracts }, { agents });
  const rows = readEach(items, async (work) => {
    const { due_date: due, time_zone: zone } = work;
    if (days !== undefined && due && due > addDays(todayAt(now, zone), days)) return null;
    const contract = await loader.load(work.contract_id);
    return contract?.agent.email === work.agent_email ? { work, record: toRecord(contract, 'agent') } : null;
  });
  return csvStream(
    { ...STEP_COLUMNS, ...(withTodos && TODO_COLUMNS), ...CONTRACT_COLUMNS },
    rows,
    loader.notes,
  );
}
