import { z } from 'zod';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { todayAt, wallClocksAt } from '#domain/calendar/wall-clock.ts';
import { contractId } from '#domain/contracts/input.ts';
import { may } from '#domain/contracts/rights.ts';
import { snoozeOn } from '#domain/daily-work/snooze.ts';
import { dueDateOf, holderOf, isOverdueOn, todosOf } from '#domain/daily-work/todo-status.ts';
import { refuse } from '#domain/decision.ts';
import { calendarDate } from '#domain/input/date.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { type ListedTodo, listTodos } from '#projections/daily-work/list-todos.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import { RequestRefused } from '#workers/errors.ts';
import { openContract } from '../contracts/access.ts';
import { type NamedPerson, teamNamesOf } from '../contracts/named-people.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { agentAccounts } from './agent-accounts.ts';
import { contractTodoReply, openTodoReply, type TodoFields } from './todo-schemas.ts';

const tags = ['Daily work'];

type Held = Pick<ListedTodo, 'assignee' | 'holder' | 'due_date' | 'snoozed_until'>;

function statusOf(
  { assignee, holder, due_date, snoozed_until }: Held,
  today: CalendarDate,
  personOf: (email: string) => NamedPerson,
): Omit<TodoFields, 'contract_id' | 'todo_id' | 'title'> {
  return {
    due_date,
    assignee: personOf(holder),
    left_by: holder === assignee ? null : personOf(assignee),
    snoozed_until: snoozeOn(today, snoozed_until),
    overdue: isOverdueOn(today, due_date),
  };
}

const peopleOf = (todos: readonly Held[]): string[] =>
  todos.flatMap(({ assignee, holder }) => [assignee, holder]);

export function todoListRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/todos',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "The caller's open to-dos, snoozed ones too, earliest first and undated last",
        description: 'Those of closed and cancelled contracts are listed, and those of deleted ones are not.',
        querystring: z.object({
          whose: z
            .enum(['mine', 'all'], 'whose must be mine or all')
            .default('mine')
            .describe("`all` is everyone's, on the contracts that the caller works on"),
          through: calendarDate('through').optional().describe('The last due date wanted. Undated ones stay'),
          ...paging(z.tuple([z.iso.date().refine((date) => date > '1900'), z.guid(), z.guid()])),
        }),
        response: { 200: listReply(openTodoReply) },
      },
    },
    async ({ query: { whose, ...query }, caller }) => {
      const agents = await workloadOf(deps, caller.email);
      const holder = whose === 'mine' ? caller.email : undefined;
      const { items, next } = await listTodos(deps.db, { ...query, agents, holder });
      const accounts = await agentAccounts(deps, items);
      const personOf = await teamNamesOf(deps, peopleOf(items), [...accounts.values()]);
      const clockIn = wallClocksAt(deps.clock());
      const todos = items.map((todo) => ({
        ...todo,
        ...statusOf(todo, clockIn(todo.time_zone).date, personOf),
        assignee_phone: todo.holder === todo.agent_email ? (accounts.get(todo.holder)?.phone ?? null) : null,
      }));
      return toList({ items: todos, next });
    },
  );

  api.get(
    '/contract/todos',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "A contract's to-dos, open and done, oldest first",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: listReply(contractTodoReply) },
      },
    },
    async ({ query: { contract_id }, caller }) => {
      const { contract, relation } = await openContract(deps, contract_id, caller, 'view');
      if (!may(relation, 'edit'))
        throw new RequestRefused(refuse('forbidden', "Only the agent's team can see its to-dos"));
      const [activity, account] = await Promise.all([
        deps.activities.load(contract_id),
        loadAccount(deps.accounts, contract.agent.email),
      ]);
      const todos = todosOf(activity).map((todo) => ({
        ...todo,
        holder: holderOf(todo, contract, account?.team ?? []),
        due_date: dueDateOf(todo, contract),
        snoozed_until: todo.snoozedUntil,
      }));
      const personOf = await teamNamesOf(deps, peopleOf(todos), [account]);
      const today = todayAt(deps.clock(), contract.property.timeZone);
      const Items = todos.map((todo) => {
        const { id, title, follows, doneAt } = todo;
        const step = contract.steps.find((each) => each.id === follows?.stepId);
        return {
          contract_id,
          todo_id: id,
          title,
          ...statusOf(todo, today, personOf),
          ...(doneAt && { overdue: false, assignee: personOf(todo.assignee), left_by: null }),
          follows: follows && step ? { step_id: step.id, title: step.title, days: follows.days } : null,
          done_at: doneAt,
          changed_by: todo.changedBy,
        };
      });
      return { Items, next: null };
    },
  );
}
