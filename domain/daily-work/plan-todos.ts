import type { Activity } from '../contracts/activity/activity.ts';
import type { TodoEvent } from '../contracts/activity/todo.ts';
import type { Contract } from '../contracts/contract.ts';
import type { Step } from '../contracts/step.ts';
import { stepsByPlanId } from '../contracts/steps-by-plan-id.ts';
import { coordinatorOf, workingTeam } from '../contracts/working-team.ts';
import { accept, type Decision } from '../decision.ts';
import type { TeamMember } from '../identity/account.ts';
import type { PlanTodo } from '../plans/plan-todo.ts';

/**
 * By the plan's id for it, each step that can bring its to-dos. A step that an import found already done, on a day
 * that nobody knows, brings none: that work is in the past.
 */
export function stepsTakingTodos({ status, archive, plan, steps }: Contract): Map<string, Step> {
  if (status !== 'Pending' || archive || !plan.version) return new Map();
  const taking = steps.filter(
    (step) => step.status !== 'Not required' && !(step.status === 'Completed' && step.completedOn === null),
  );
  return stepsByPlanId(plan, taking);
}

interface PlanTodos {
  contract: Contract;
  /** Of the version of the plan that the contract is on. */
  todos: readonly PlanTodo[];
  team: readonly TeamMember[];
  newId(): string;
}

/** Adds the plan's to-dos whose steps the contract has, unless it has had them, so it can be repeated. */
export function addPlanTodos(
  activity: Activity,
  { contract, todos, team, newId }: PlanTodos,
): Decision<TodoEvent> {
  const planId = contract.plan.id;
  const sources = [...activity.todos.values()].flatMap(({ source }) => source ?? []);
  // A copy of a plan keeps its to-dos' ids and titles, and moving to it must not bring them twice.
  const hasHad = (id: string, title: string): boolean =>
    sources.some((each) => each.planTodoId === id && (each.planId === planId || each.title === title));
  const steps = stepsTakingTodos(contract);
  const agent = contract.agent.email;
  const working = workingTeam(contract, team);
  const coordinator = [coordinatorOf(contract), contract.createdBy].find((email) => working.includes(email));
  return accept(
    ...todos.flatMap(({ id: planTodoId, title, step: stepId, days, assignee: role }): TodoEvent[] => {
      const step = steps.get(stepId);
      if (!step || hasHad(planTodoId, title)) return [];
      const assignee = role === 'agent' ? agent : (coordinator ?? agent);
      const fromPlan = { planId, planTodoId, stepId: step.id, stepTitle: step.title, days };
      return [{ type: 'TodoAdded', data: { todoId: newId(), title, dueDate: null, assignee, fromPlan } }];
    }),
  );
}
