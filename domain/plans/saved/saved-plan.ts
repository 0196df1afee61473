import type { Aggregate, DomainEvent, Recorded } from '../../aggregate.ts';
import type { Plan } from '../plan.ts';
import { messagesOf, type PlanMessage } from '../plan-message.ts';
import type { PlanTodo } from '../plan-todo.ts';

export type SavedPlanEvent =
  /** An agent, or someone on their team, saved a plan of their own. */
  | DomainEvent<'PlanCreated', { agentEmail: string; plan: Plan }>
  /** The plan changed. Contracts that were made from it keep their steps. */
  | DomainEvent<'PlanRevised', { plan: Plan }>
  /** The plan is no longer offered. */
  | DomainEvent<'PlanRetired', Record<string, never>>;

export interface SavedPlan {
  agentEmail: string;
  plan: Plan;
  version: number;
  retired: boolean;
  /** A contract gets the to-dos of the version that it was made on, even if it reaches their step much later. */
  todosByVersion: ReadonlyMap<number, PlanTodo[]>;
  /** The same goes for messages. Every version is here. */
  messagesByVersion: ReadonlyMap<number, PlanMessage[]>;
}

function withVersion(
  plan: Plan,
  version: number,
  saved: SavedPlan | null,
): Pick<SavedPlan, 'todosByVersion' | 'messagesByVersion'> {
  const todosByVersion = new Map(saved?.todosByVersion);
  if (plan.todos) todosByVersion.set(version, plan.todos);
  return {
    todosByVersion,
    messagesByVersion: new Map(saved?.messagesByVersion).set(version, messagesOf(plan)),
  };
}

function evolve(saved: SavedPlan | null, { type, data, version }: Recorded<SavedPlanEvent>): SavedPlan {
  if (type === 'PlanCreated')
    return { ...data, version, retired: false, ...withVersion(data.plan, version, null) };
  if (!saved) throw new Error(`A plan cannot begin with ${type}.`);
  switch (type) {
    case 'PlanRevised':
      return { ...saved, ...data, version, ...withVersion(data.plan, version, saved) };
    case 'PlanRetired':
      return { ...saved, version, retired: true };
    default:
      throw new Error(`This release does not know the plan event ${type satisfies never}.`);
  }
}

export const savedPlanAggregate: Aggregate<SavedPlan | null, SavedPlanEvent> = {
  category: 'plan',
  initial: null,
  evolve,
};
