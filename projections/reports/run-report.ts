import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { Counted, Period } from '#domain/reports/figures.ts';
import { type Report, reportOf, type StepTally } from '#domain/reports/report.ts';
import type { Database } from '../database.ts';
import { inScope, type Scope } from '../teams/scope.ts';
import { heldAt } from './periods.ts';

export interface ReportRequest extends Period {
  scope: Scope;
  asOf: Instant | undefined;
}

/** SQL condition: the report counts contract `f`. It is in scope at the report's instant and not archived. */
export const isCounted = ({ scope, asOf }: ReportRequest): RawBuilder<boolean> =>
  sql`${inScope('f', scope)} and ${heldAt('f', asOf)} and not f.archived`;

/** SQL condition: the report counts step outcome `o` of contract `f`. */
export const isCountedStep = ({ asOf, from, to }: ReportRequest): RawBuilder<boolean> => sql`
  o.contract_id = f.contract_id and ${heldAt('o', asOf)}
  and o.completed_on between ${from ?? '-infinity'}::date and ${to ?? 'infinity'}::date`;

export async function runReport(db: Database, request: ReportRequest): Promise<Report> {
  // One statement, so that deals and steps are read at the same position of the log.
  const { rows } = await sql<{ deals: Counted[] | null; steps: StepTally[] | null }>`
    with f as (
      select contract_id, status, sale_price_cents, acceptance_date, first_closing_date, closing_date, closed_on,
        cancellation_counts_on, cancellation_reason
      from contract_facts f where ${isCounted(request)}
    ), tallies as (
      select o.title, count(*) as completed, count(*) filter (where o.on_time) as on_time
      from f join step_outcomes o on ${isCountedStep(request)} group by o.title
    )
    select (select json_agg(f) from f) as deals, (select json_agg(tallies) from tallies) as steps`.execute(
    db,
  );
  return reportOf(rows[0]?.deals ?? [], rows[0]?.steps ?? [], request);
}
