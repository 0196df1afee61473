import { isAgentsOwn, isLeftOver } from '#domain/contracts/awaited.ts';
import { type Contract, closingDateOf, saleClosedOn } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { asksDay, startsClock } from '#domain/contracts/schedule/timeline.ts';
import { isDone } from '#domain/contracts/step.ts';
import type { Audience } from '#domain/plans/plan.ts';
import type { Side } from '#domain/side.ts';
import type { View } from '../runner/view.ts';
import type { ListedTask, Task } from './listed-task.ts';

export interface OpenTaskRow
  extends Pick<Task, 'contract_id' | 'step_id' | 'step' | 'title' | 'due_date' | 'due_time' | 'agent_email'> {
  audience: Audience;
  /** These two say when people outside the team no longer hear of it: see `isAwaitedOutside`. */
  agents_own: boolean;
  left_over: boolean;
  side: Side;
  listed: ListedTask;
}

/** Every step that is still to do on a pending contract. Which are overdue is decided in each query. */
export const openTasksView: View<Contract | null, OpenTaskRow> = {
  name: 'open_tasks',
  version: 6,
  schema: `
    create table open_tasks (
      contract_id uuid,
      step_id text collate "C",
      step integer not null,
      title text not null,
      due_date date not null,
      due_time text,
      audience text not null,
      agents_own boolean not null,
      left_over boolean not null,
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
    const { address, apartment, city, state, zipcode, timeZone } = contract.property;
    const closing = { closing_date: closingDateOf(contract), closed_on: saleClosedOn(contract) };
    return steps.flatMap((open, index) => {
      if (isDone(open)) return [];
      const { id: step_id, title, dueDate: due_date, dueTime: due_time, status, audience } = open;
      const step = index + 1;
      // biome-ignore format: in the lines of its type
      const listed: ListedTask = [
        contract_id, step_id, step, title, due_date, due_time, startsClock(open, steps), status, agent_email,
        address, apartment, city, state, zipcode, timeZone, closing.closed_on, asksDay(open, steps),
      ];
      const outside = {
        agents_own: isAgentsOwn(open),
        left_over: isLeftOver({ due_date, timing: open.timing }, closing),
      };
      return {
        contract_id,
        step_id,
        step,
        title,
        due_date,
        due_time,
        audience,
        ...outside,
        agent_email,
        side,
        listed,
      };
    });
  },
};
