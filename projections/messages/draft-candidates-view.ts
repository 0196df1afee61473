import { sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { contractAggregate } from '#domain/contracts/evolve.ts';
import { lastDayOfDrafts, type StepDays, stepDaysOf } from '#domain/messages/drafts/occasions.ts';
import { lastDayOfUpdates } from '#domain/messages/drafts/weekly.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Side } from '#domain/side.ts';
import type { Database } from '../database.ts';
import type { View } from '../runner/view.ts';
import { inScope } from '../teams/scope.ts';
import type { AgentSide } from '../teams/workload.ts';

export interface DraftCandidate {
  contract_id: string;
  agent_email: string;
  side: Side;
  time_zone: TimeZone;
  plan_id: string;
  plan_version: number | null;
  step_days: StepDays;
  /** No step can have a draft after it. */
  last_day: CalendarDate | null;
  /** No weekly update is owed after it. */
  last_weekly_day: CalendarDate | null;
}

/** Only finds the contracts that may have a draft: the streams decide. */
export const draftCandidatesView: View<Contract | null, DraftCandidate> = {
  name: 'draft_candidates',
  version: 2,
  schema: `
    create table draft_candidates (
      contract_id uuid primary key,
      agent_email text collate "C" not null,
      side text not null,
      time_zone text not null,
      plan_id text not null,
      plan_version integer,
      step_days json not null,
      last_day date,
      last_weekly_day date
    );
    create index on draft_candidates (agent_email, last_day);
  `,
  key: ['contract_id'],
  aggregate: contractAggregate,
  rowsOf(contract): DraftCandidate[] {
    if (!contract) return [];
    const step_days = stepDaysOf(contract);
    const [last_day, last_weekly_day] = [lastDayOfDrafts(step_days), lastDayOfUpdates(contract)];
    if (!last_day && !last_weekly_day) return [];
    const { id, agent, side, property, plan } = contract;
    const owner = { contract_id: id, agent_email: agent.email, side, time_zone: property.timeZone };
    return [
      {
        ...owner,
        plan_id: plan.id,
        plan_version: plan.version ?? null,
        step_days,
        last_day,
        last_weekly_day,
      },
    ];
  },
};

/** In order of id. `since` is a day that has begun everywhere. `agents` must not be empty. */
export async function stepDraftCandidates(
  db: Database,
  agents: readonly AgentSide[],
  since: CalendarDate,
): Promise<DraftCandidate[]> {
  const { rows } = await sql<DraftCandidate>`
    select * from draft_candidates c where ${inScope('c', { agents })} and last_day >= ${since}
    order by contract_id`.execute(db);
  return rows;
}

/** As `stepDraftCandidates`, but only the ids. */
export async function weeklyUpdateCandidates(
  db: Database,
  agents: readonly AgentSide[],
  since: CalendarDate,
): Promise<string[]> {
  const { rows } = await sql<Pick<DraftCandidate, 'contract_id'>>`
    select contract_id from draft_candidates c where ${inScope('c', { agents })} and last_weekly_day >= ${since}
    order by contract_id`.execute(db);
  return rows.map(({ contract_id }) => contract_id);
}
