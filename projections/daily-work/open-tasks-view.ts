import { closingOf, isLeftOver } from '#domain/contracts/awaited.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { asksDay, startsClock } from '#domain/contracts/schedule/timeline.ts';
import { isDone } from '#domain/contracts/step.ts';
import { coordinatorOf } from '#domain/contracts/working-team.ts';
import { isContractDeadline } from '#domain/daily-work/snooze.ts';
import { contactFor } from '#domain/daily-work/waited-on.ts';
import type { Audience } from '#domain/plans/plan.ts';
import type { Side } from '#domain/side.ts';
import type { View } from '../runner/view.ts';
import type { Task } from './list-tasks.ts';

export interface OpenTaskRow extends Omit<Task, 'overdue' | 'snoozed_until'> {
  audience: Audience;
  /** See `isLeftOver`. */
  left_over: boolean;
  is_closing: boolean;
  side: Side;
}

/** Every step that is still to do on a pending contract. Which are overdue is decided in each query. */
export const openTasksView: View<Contract | null, OpenTaskRow> = {
  name: 'open_tasks',
  version: 11,
  schema: `
    create table open_tasks (
      contract_id uuid,
      step_id text collate "C",
      step integer not null,
      title text not null,
      due_date date not null,
      due_time text,
      audience text not null,
      status text not null,
      starts_clock boolean not null,
      asks_day boolean not null,
      left_over boolean not null,
      is_closing boolean not null,
      agent_email text collate "C" not null,
      side text not null,
      kind text not null,
      responsible text not null,
      contact json,
      coordinator_email text not null,
      address text not null,
      apartment text,
      city text not null,
      state text not null,
      zipcode text not null,
      time_zone text not null,
      closed_on date,
      primary key (contract_id, step_id)
    );
    create index on open_tasks (agent_email, due_date, contract_id, step);
  `,
  key: ['contract_id', 'step_id'],
  aggregate: contractAggregate,
  rowsOf(contract): OpenTaskRow[] {
    if (contract?.status !== 'Pending' || contract.archive) return [];
    const { steps } = contract;
    const { address, apartment, city, state, zipcode, timeZone } = contract.property;
    const closing = closingOf(contract);
    return steps.flatMap((step, index) => {
      if (isDone(step)) return [];
      return {
        contract_id: contract.id,
        step_id: step.id,
        step: index + 1,
        title: step.title,
        due_date: step.dueDate,
        due_time: step.dueTime,
        audience: step.audience,
        status: step.status,
        starts_clock: startsClock(step, steps),
        asks_day: asksDay(step, steps),
        left_over: isLeftOver({ due_date: step.dueDate, timing: step.timing }, closing),
        is_closing: step.role === 'closing',
        agent_email: contract.agent.email,
        side: contract.side,
        kind: isContractDeadline(step) ? 'deadline' : 'target',
        responsible: step.responsible,
        contact: contactFor(step.responsible, contract),
        coordinator_email: coordinatorOf(contract),
        address,
        apartment,
        city,
        state,
        zipcode,
        time_zone: timeZone,
        closed_on: closing.closed_on,
      };
    });
  },
};
