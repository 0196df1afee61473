import { sql } from 'kysely';
import { lastDailySealOn, type SealChain, sealChainAggregate } from '#domain/audit/seals/chain.ts';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { Database } from '../../database.ts';
import type { View } from '../../runner/view.ts';

interface SealChainRow {
  subject_id: string;
  daily_for: string | null;
  last_daily_on: CalendarDate | null;
  has_seals: boolean;
}

export const sealChainsView: View<SealChain, SealChainRow> = {
  name: 'seal_chains',
  version: 1,
  schema: `
    create table seal_chains (
      subject_id uuid primary key, daily_for text collate "C", last_daily_on date, has_seals boolean not null
    );
  `,
  key: ['subject_id'],
  aggregate: sealChainAggregate,
  rowsOf(chain, id): SealChainRow[] {
    const [daily_for, has_seals] = [chain.dailyFor, chain.seals.length > 0];
    if (!daily_for && !has_seals) return [];
    return [{ subject_id: id, daily_for, last_daily_on: lastDailySealOn(chain), has_seals }];
  },
};

/**
 * The brokerages, and the agents who asked for one, that lack a day's seal. A chain begins with the first
 * contract, and then goes on even if every contract is gone. `agent` is null for a brokerage.
 */
export async function unsealedOn(
  db: Database,
  day: CalendarDate,
): Promise<{ id: string; agent: string | null }[]> {
  const { rows } = await sql<{ id: string; agent: string | null }>`
    select id, agent from (
      select brokerage_id as id, null as agent from brokerage_members where joined
      union select subject_id, daily_for from seal_chains where daily_for is not null
    ) subjects left join seal_chains on subject_id = id
    where last_daily_on is distinct from ${day}::date and (has_seals
      or exists (select from contract_summaries where brokerage_id = id)
      or exists (select from contract_summaries where agent_email = agent and not archived))
    order by id`.execute(db);
  return rows;
}
