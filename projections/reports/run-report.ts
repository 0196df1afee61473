import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import { USUAL_POLICY } from '#domain/contracts/checklist/periods.ts';
import { COUNTED_FACTS, type Counted, type Counting } from '#domain/reports/figures.ts';
import { type Report, reportOf } from '#domain/reports/report.ts';
import type { StepTally } from '#domain/reports/steps.ts';
import type { Database } from '../database.ts';
import { inScope, type Scope } from '../teams/scope.ts';
import { heldAt } from './periods.ts';
import { withPolicy } from './policies-view.ts';

export interface ReportRequest extends Counting {
  scope: Scope;
  asOf: Instant | undefined;
}

const isInPeriod = (column: string, { from, to }: ReportRequest): RawBuilder<boolean> =>
  sql`${sql.ref(column)} between ${from ?? '-infinity'}::date and ${to ?? 'infinity'}::date`;

/** SQL condition: the report counts step outcome `o` of contract `f`. */
export const isCountedStep = (request: ReportRequest): RawBuilder<boolean> =>
  sql`o.contract_id = f.contract_id and ${heldAt('o', request.asOf)} and ${isInPeriod('o.completed_on', request)}`;

/** A contract has no policy without a brokerage, or while its brokerage is set aside. */
const REVIEW_DAYS = sql`coalesce(p.review_days, ${sql.lit(USUAL_POLICY.reviewDays)})`;

/** SQL query: the facts of each contract that is in scope at the report's instant and not archived, as `Counted`. */
export function countedDeals(request: ReportRequest): RawBuilder<unknown> {
  const { scope, asOf } = request;
  const isCounted = sql`${inScope('f', scope)} and ${heldAt('f', asOf)} and not f.archived`;
  return sql`
    select f.*, ${REVIEW_DAYS} as review_days, coalesce(reviews, '[]') as reviews
    from contract_facts f ${withPolicy(asOf)} left join (
      select contract_id, json_agg(tally) as reviews from (
        select f.contract_id, decision, business_days, ${REVIEW_DAYS} as review_days, count(*) as documents
        from contract_facts f join review_outcomes r using (contract_id) ${withPolicy(sql`r.decided_at`)}
        where ${isCounted} and ${heldAt('r', asOf)} and ${isInPeriod('r.decided_on', request)}
        group by 1, 2, 3, 4
      ) tally group by contract_id
    ) reviewed using (contract_id)
    where ${isCounted}`;
}

export async function runReport(db: Database, request: ReportRequest): Promise<Report> {
  // One statement, so that deals, steps and reviews are read at the same position of the log.
  const { rows } = await sql<{ deals: Counted[] | null; steps: StepTally[] | null }>`
    with f as (
      select contract_id, review_days, reviews, ${sql.join(COUNTED_FACTS.map(sql.ref))}
      from (${countedDeals(request)}) f
    ), tallies as (
      select f.agent_email, o.title, count(*) as completed, count(*) filter (where o.on_time) as on_time
      from f join step_outcomes o on ${isCountedStep(request)} group by 1, 2
    )
    select (select json_agg(f) from f) as deals, (select json_agg(tallies) from tallies) as steps`.execute(
    db,
  );
  return reportOf(rows[0]?.deals ?? [], rows[0]?.steps ?? [], request);
}
