import type { Readable } from 'node:stream';
import { addDays } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { type ContractRecord, toRecord } from '#domain/contracts/record.ts';
import type { Task } from '#projections/daily-work/list-tasks.ts';
import { listTasks } from '#projections/daily-work/list-tasks.ts';
import type { AgentSide } from '#projections/teams/workload.ts';
import { CONTRACT_COLUMNS, yesOrNo } from '../contracts/csv/contract-columns.ts';
import { contractLoader } from '../contracts/csv/contract-loader.ts';
import { readEach, WHOLE_LIST } from '../contracts/csv/whole-list.ts';
import type { Dependencies } from '../dependencies.ts';
import { type Columns, csvStream } from '../http/csv.ts';

const COLUMNS: Columns<{ task: Task; record: ContractRecord }> = {
  Step: ({ task }) => task.title,
  'Step due': ({ task }) => task.due_date,
  'Step cut-off': ({ task }) => task.due_time,
  'Step progress': ({ task }) => task.status,
  Overdue: ({ task }) => yesOrNo(task.overdue),
  ...CONTRACT_COLUMNS,
};

/** Open steps, each beside its contract. `days` ends the list that many days after today at each property. */
export async function tasksCsv(
  { db, contracts, clock }: Dependencies,
  agents: readonly AgentSide[],
  days: number | undefined,
): Promise<Readable> {
  const now = clock();
  // A day more, since a property's date can be ahead of UTC's.
  const through = days === undefined ? undefined : addDays(now.slice(0, 10), days + 1);
  const { items } = await listTasks(db, { agents, now, through, ...WHOLE_LIST });
  const loader = contractLoader({ db, contracts }, { agents });
  const rows = readEach(items, async (task) => {
    if (days !== undefined && task.due_date > addDays(todayAt(now, task.time_zone), days)) return null;
    const contract = await loader.load(task.contract_id);
    return contract?.agent.email === task.agent_email ? { task, record: toRecord(contract, 'agent') } : null;
  });
  return csvStream(COLUMNS, rows, loader.notes);
}
