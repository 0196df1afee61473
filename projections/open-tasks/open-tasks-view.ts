import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contract/contract.ts';
import { contractAggregate } from '#domain/contract/evolve.ts';
import type { Side } from '#domain/contract/party.ts';
import { startsClock } from '#domain/contract/schedule/timeline.ts';
import { isDone, type StepStatus } from '#domain/contract/step.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Audience } from '#domain/plans/plan.ts';
import type { View } from '../runner/view.ts';

export interface ListedTask extends Address {
  contract_id: string;
  step_id: string;
  step: number;
  title: string;
  due_date: CalendarDate;
  due_time: string | null;
  starts_clock: boolean;
  status: StepStatus;
  agent_email: string;
  time_zone: TimeZone;
}

export interface OpenTaskRow
  extends Pick<
    ListedTask,
    'contract_id' | 'step_id' | 'step' | 'title' | 'due_date' | 'due_time' | 'agent_email'
  > {
  audience: Audience;
  side: Side;
  /** The row as a list gives it. One value is far quicker to read than many columns and a join. */
  listed: ListedTask;
}

/** Every step that is still to do on a pending contract. Which are overdue is decided in each query. */
export const openTasksView: View<Contract | null, OpenTaskRow> = {
  name: 'open_tasks',
  version: 2,
  schema: `
    create table open_tasks (
      contract_id uuid,
      step_id text collate "C",
      step integer not null,
      title text not null,
      due_date date not null,
      due_time text,
      audience text not null,
      agent_email text collate "C" not null,
      side text not null,
      listed json not null,
      primary key (contract_id, step_id)
    );
    create index on open_tasks (agent_email, due_date, contract_id, step);
  `,
  key: ['contract_id', 'step_id'],
  aggregate: contractAggregate,
  rowsOf(contract): OpenTaskRow[] {
    if (contract?.status !== 'Pending' || contract.archive) return [];
    const { id: contract_id, side, steps } = contract;
    const agent_email = contract.agent.email;
    const { address, apartment, city, state, zipcode, timeZone: time_zone } = contract.property;
    return steps.flatMap((open, index) => {
      if (isDone(open)) return [];
      const { id: step_id, title, dueDate: due_date, dueTime: due_time, status, audience } = open;
      const [step, starts_clock] = [index + 1, startsClock(open, steps)];
      // biome-ignore format: a list of columns
      const listed = {
        contract_id, step_id, step, title, due_date, due_time, starts_clock, status, agent_email,
        address, apartment, city, state, zipcode, time_zone,
      };
      return { contract_id, step_id, step, title, due_date, due_time, audience, agent_email, side, listed };
    });
  },
};
