import type { Aggregate, DomainEvent, Recorded } from '../../aggregate.ts';
import type { Plan } from '../plan.ts';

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
}

function evolve(saved: SavedPlan | null, { type, data, version }: Recorded<SavedPlanEvent>): SavedPlan {
  if (type === 'PlanCreated') return { ...data, version, retired: false };
  if (!saved) throw new Error(`A plan cannot begin with ${type}.`);
  switch (type) {
    case 'PlanRevised':
      return { ...saved, ...data, version };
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
