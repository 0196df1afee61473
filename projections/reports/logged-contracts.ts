import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate, Instant } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { keepUntil } from '#domain/contracts/checklist/periods.ts';
import type { ContractFacts } from '#domain/reports/facts.ts';
import { parseFigureKey } from '#domain/reports/figure-key.ts';
import { type Counted, figuresOf } from '#domain/reports/figures.ts';
import type { Contracts } from '#event-store/repositories.ts';
import type { Database } from '../database.ts';
import { fetchRows } from '../fetch-rows.ts';
import { inScope, type Scope } from '../teams/scope.ts';
import { heldAt } from './periods.ts';
import { withPolicy } from './policies-view.ts';
import { countedDeals, isCountedStep, type ReportRequest } from './run-report.ts';

/**
 * A contract as of a past instant. Past figures never change, but details follow today's rights: a contract
 * that has since left the scope shows only its file number and, to a brokerage, when it was released.
 */
export interface LoggedContract {
  file_number: string | null;
  contract: (ContractFacts & { contract_id: string; keep_until: CalendarDate | null }) | null;
  release: { released_on: CalendarDate; released_by: string } | null;
}

interface Sources {
  db: Database;
  contracts: Contracts;
}

interface Row<Facts = ContractFacts> {
  facts: Facts & { contract_id: string; valid_from: string };
  /** Null without a brokerage. */
  keep_years: number | null;
  visible: boolean;
}

async function read<Facts = ContractFacts>(
  db: Database,
  { scope, asOf }: Pick<ReportRequest, 'scope' | 'asOf'>,
  source: RawBuilder<unknown>,
  order: RawBuilder<unknown>,
): Promise<Row<Facts>[]> {
  // A broker's filter by agent narrows the report, not what they may see.
  const today = 'brokerageId' in scope ? { brokerageId: scope.brokerageId } : scope;
  const listing = sql<Row<Facts>>`
    select to_json(f) as facts, p.keep_years, coalesce(${inScope('c', today)}, false) as visible
    from (${source}) f join contract_summaries c using (contract_id) ${withPolicy(asOf)}
    order by ${order}, f.contract_id`;
  return fetchRows(db, listing);
}

/** The first release after these facts were recorded. The contract may have been filed elsewhere since. */
async function releaseOf(contracts: Contracts, facts: Row['facts']): Promise<LoggedContract['release']> {
  const since = new Date(facts.valid_from).toISOString();
  const release = (await contracts.events(facts.contract_id)).find(
    ({ type, recordedAt }) => type === 'ContractReleased' && recordedAt > since,
  );
  if (release?.actor.kind !== 'user') return null;
  return { released_on: todayAt(release.recordedAt, facts.time_zone), released_by: release.actor.email };
}

async function toLogged(contracts: Contracts, scope: Scope, rows: readonly Row[]): Promise<LoggedContract[]> {
  const logged: LoggedContract[] = [];
  for (const { facts, keep_years, visible } of rows) {
    const release = !visible && 'brokerageId' in scope ? await releaseOf(contracts, facts) : null;
    const keep_until = keep_years === null ? null : keepUntil(facts.ended_on, keep_years);
    logged.push({
      file_number: facts.file_number,
      contract: visible ? { ...facts, keep_until } : null,
      release,
    });
  }
  return logged;
}

/** The contracts behind one figure of a report, by closing date. */
export async function contractsBehind(
  { db, contracts }: Sources,
  request: ReportRequest,
  figure: string,
): Promise<LoggedContract[]> {
  const { agent, key, kind, part: title } = parseFigureKey(figure);
  const isOfSteps = kind === 'step' || kind === 'late';
  const hasStep = sql`exists (
    select from step_outcomes o where ${isCountedStep(request)}
      and ${title === undefined ? true : sql`o.title = ${title}`} and (${kind === 'step'} or not o.on_time))`;
  const source = sql`
    select * from (${countedDeals(request)}) f
    where ${agent ? sql`f.agent_email = ${agent}` : true} and ${isOfSteps ? hasStep : true}`;
  const rows = await read<ContractFacts & Counted>(db, request, source, sql`f.closing_date`);
  const counted = rows.filter(({ facts }) => isOfSteps || figuresOf(facts, request).includes(key));
  return toLogged(contracts, request.scope, counted);
}

/**
 * Every contract that a brokerage had filed by an instant, by file number: cancelled and archived ones too,
 * and released ones, so that no number is missing.
 */
export async function transactionLog(
  { db, contracts }: Sources,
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
    { scope, asOf },
    source,
    sql`left(f.file_number, 4), length(f.file_number), f.file_number`,
  );
  return toLogged(contracts, scope, rows);
}
