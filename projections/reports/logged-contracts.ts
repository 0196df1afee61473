import { type RawBuilder, sql } from 'kysely';
import type { Instant } from '#domain/calendar/dates.ts';
import type { ContractFacts } from '#domain/reports/facts.ts';
import { figuresOf } from '#domain/reports/figures.ts';
import type { Database } from '../database.ts';
import { isCounted, isCountedStep, type ReportRequest } from './run-report.ts';
import { heldAt, inScope, type Scope } from './scope.ts';

/**
 * A contract as it stood. Figures never change after the fact, but today's rights decide who may look
 * behind them: one that has since left the scope shows its file number and nothing else.
 */
export interface LoggedContract {
  file_number: string | null;
  contract: (ContractFacts & { contract_id: string }) | null;
}

interface Row {
  facts: ContractFacts & { contract_id: string };
  visible: boolean;
}

async function read(
  db: Database,
  scope: Scope,
  source: RawBuilder<unknown>,
  order: RawBuilder<unknown>,
): Promise<Row[]> {
  // A broker's filter by agent narrows the report, not what they may see.
  const today = 'brokerageId' in scope ? { brokerageId: scope.brokerageId } : scope;
  const { rows } = await sql<Row>`
    select to_json(f) as facts, coalesce(${inScope('c', today)}, false) as visible
    from (${source}) f join contract_summaries c using (contract_id) order by ${order}, f.contract_id`.execute(
    db,
  );
  return rows;
}

const toLogged = ({ facts, visible }: Row): LoggedContract => ({
  file_number: facts.file_number,
  contract: visible ? facts : null,
});

/** The contracts behind one figure of a report, by closing date. */
export async function contractsBehind(
  db: Database,
  request: ReportRequest,
  key: string,
): Promise<LoggedContract[]> {
  const [, kind, title] = /^(step|late):(.*)$/s.exec(key) ?? [];
  const hasStep = sql`and exists (
    select from step_outcomes o where ${isCountedStep(request)} and o.title = ${title} and (${kind === 'step'} or not o.on_time))`;
  const source = sql`select * from contract_facts f where ${isCounted(request)} ${kind ? hasStep : sql``}`;
  const rows = await read(db, request.scope, source, sql`f.closing_date`);
  return rows.filter(({ facts }) => kind || figuresOf(facts, request).includes(key)).map(toLogged);
}

/**
 * Every contract that a brokerage had filed by an instant, by file number: cancelled and archived ones too,
 * and released ones, so that no number is missing.
 */
export async function transactionLog(
  db: Database,
  scope: Scope,
  asOf: Instant | undefined,
): Promise<LoggedContract[]> {
  const source = sql`
    select distinct on (contract_id) * from contract_facts f
    where ${inScope('f', scope)} and valid_from <= ${asOf ?? 'infinity'}::timestamptz
      and (${heldAt('f', asOf)} or ${'brokerageId' in scope && !scope.agent})
    order by contract_id, valid_from desc`;
  const rows = await read(
    db,
    scope,
    source,
    sql`left(f.file_number, 4), length(f.file_number), f.file_number`,
  );
  return rows.map(toLogged);
}
