import type { Plan } from '#domain/plans/plan.ts';
import { type SavedPlan, savedPlanAggregate } from '#domain/plans/saved/saved-plan.ts';
import type { View } from '../runner/view.ts';

export interface SavedPlanRow {
  plan_id: string;
  agent_email: string;
  version: number;
  plan: Plan;
}

/** The plans that teams have saved and not retired. */
export const savedPlansView: View<SavedPlan | null, SavedPlanRow> = {
  name: 'saved_plans',
  version: 1,
  schema: `
    create table saved_plans (plan_id uuid primary key, agent_email text not null, version integer not null, plan jsonb not null);
    create index on saved_plans (agent_email);
  `,
  key: ['plan_id'],
  aggregate: savedPlanAggregate,
  rowsOf: (saved, id) =>
    saved && !saved.retired
      ? [{ plan_id: id, agent_email: saved.agentEmail, version: saved.version, plan: saved.plan }]
      : [],
};
