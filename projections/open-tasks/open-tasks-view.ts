import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contract/contract.ts';
import { contractAggregate } from '#domain/contract/evolve.ts';
import type { Side } from '#domain/contract/party.ts';
import { startsClock } from '#domain/contract/schedule/timeline.ts';
import { isDone, type StepStatus } from '#domain/contract/step.ts';
import type { Audience } from '#domain/plans/plan.ts';
import type { View } from '../runner/view.ts';

export interface OpenTaskRow {
  contract_id: string;
  step_id: string;
  step: number;
  title: string;
  due_date: CalendarDate;
  due_time: string | null;
  starts_clock: boolean;
  status: StepStatus;
  audience: Audience;
  agent_email: string;
  side: Side;
}

/** Every step that is still to do on a pending contract. Which are overdue is decided in each query. */
export const openTasksView: View<Contract | null, OpenTaskRow> = {
  name: 'open_tasks',
  version: 1,
  schema: `
    create table open_tasks (
      contract_id uuid,
      step_id text collate "C",
      step integer not null,
      title text not null,
      due_date date not null,
      due_time text,
      starts_clock boolean not null,
      status text not null,
      audience text not null,
      agent_email text collate "C" not null,
      side text not null,
      primary key (contract_id, step_id)
    );
    create index on open_tasks (agent_email, due_date, contract_id, step);
  `,
  key: ['contract_id', 'step_id'],
  aggregate: contractAggregate,
  rowsOf(contract): OpenTaskRow[] {
    if (contract?.status !== 'Pending' || contract.archive) return [];
    return contract.steps.flatMap((step, index) => {
      if (isDone(step)) return [];
      return {
        contract_id: contract.id,
        step_id: step.id,
        step: index + 1,
        title: step.title,
        due_date: step.dueDate,
        due_time: step.dueTime,
        starts_clock: startsClock(step, contract.steps),
        status: step.status,
        audience: step.audience,
        agent_email: contract.agent.email,
        side: contract.side,
      };
    });
  },
};
