import { sql } from 'kysely';
import type { Database } from '../database.ts';
import { lastBuilt } from '../runner/upgrade/away.ts';
import type { SavedPlanRow } from './saved-plans-view.ts';

export async function listSavedPlans(db: Database, owners: readonly string[]): Promise<SavedPlanRow[]> {
  const { rows } = await sql<SavedPlanRow>`
    select * from saved_plans where agent_email = any(${owners}) order by lower(plan ->> 'name'), plan_id`.execute(
    db,
  );
  return rows;
}

/** For each US state, the plan of the agent's newest contract there. During an upgrade, of the newest before it. */
export async function plansLastUsed(db: Database, agentEmail: string): Promise<Record<string, string>> {
  const summaries = await lastBuilt(db, 'contract_summaries');
  if (!summaries) return {};
  const { rows } = await sql<{ state: string; plan_id: string }>`
    select distinct on (state) state, plan_id from ${summaries}
    where agent_email = ${agentEmail} and not archived order by state, created_at desc`.execute(db);
  return Object.fromEntries(rows.map(({ state, plan_id }) => [state, plan_id]));
}
