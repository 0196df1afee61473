import { type RawBuilder, sql } from 'kysely';
import type { CalendarDate } from '#domain/calendar/dates.ts';
import { audiencesOf, relationTo } from '#domain/contracts/rights.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Clock } from '#event-store/clock.ts';
import type { Contracts } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { Database } from '../database.ts';
import type { TeamAccess } from '../identity/team-access.ts';
import { inScope, type Scope } from '../teams/scope.ts';
import { workloadOf } from '../teams/workload.ts';
import type { OpenTaskRow } from './open-tasks-view.ts';

/** Over this limit, the steps farthest from today are dropped, so old open steps never hide upcoming ones. */
export const MAX_EVENTS = 5000;

/** Both days are included. */
export interface DateRange {
  from: CalendarDate;
  to: CalendarDate;
}

export function within(column: string, range: DateRange | undefined): RawBuilder<boolean> {
  return range ? sql`${sql.ref(column)} between ${range.from} and ${range.to}` : sql`true`;
}

const STEP = sql`t.contract_id, t.step_id, t.step, t.title, t.due_date, t.due_time, t.audience, t.left_over, t.agent_email, t.side,
  t.kind, t.is_closing`;

export interface FeedStep
  extends Pick<OpenTaskRow, 'contract_id' | 'step_id' | 'title' | 'due_date' | 'due_time' | 'audience'>,
    Pick<OpenTaskRow, 'kind' | 'is_closing' | 'agent_email'>,
    Address {
  time_zone: TimeZone;
  closed_on: CalendarDate | null;
  version: number;
  updated_at: Date | string;
  /** The person is on the contract's team, and not merely named on it. */
  works_on_it: boolean;
}

/** Whose calendar it is, and the day from which distance counts. */
export interface Viewer {
  email: string;
  scope: Scope;
  today: CalendarDate;
}

export async function viewerOf(
  deps: TeamAccess & { db: Database; clock: Clock },
  email: string,
): Promise<Viewer> {
  return { email, scope: { agents: await workloadOf(deps, email) }, today: deps.clock().slice(0, 10) };
}

/** The open steps `t` of other agents' contracts that name an address. */
export const stepsNaming = (email: string): RawBuilder<unknown> => sql`
  contract_people p join open_tasks t
    on t.contract_id = p.contract_id and p.email = ${email} and p.relation not in ('agent', 'stranger')
    and not t.left_over`;

/** Nearest to today first. One that the viewer does not work on must also pass `sharedSteps`. */
export function candidateSteps(
  { email, scope, today }: Viewer,
  most: number | null,
  range?: DateRange,
): RawBuilder<FeedStep> {
  return sql`
    select t.contract_id, t.step_id, t.title, t.due_date, t.due_time, t.audience, c.address, c.apartment, c.city, c.state,
      t.kind, t.is_closing, t.agent_email,
      c.zipcode, c.time_zone, c.closed_on, c.version, c.updated_at, ${inScope('t', scope)} as works_on_it
    from (
      select ${STEP} from open_tasks t where ${inScope('t', scope)}
      union all select ${STEP} from ${stepsNaming(email)} where not ${inScope('t', scope)}
    ) t join contract_summaries c using (contract_id)
    where ${within('t.due_date', range)}
    order by abs(t.due_date - ${today}::date), t.contract_id, t.step limit ${most}`;
}

/** A step's id is unique only within its contract. */
export const keyOfStep = (contractId: string, stepId: string): string => `${contractId}.${stepId}`;

/**
 * The keys of the steps that these contracts share with someone. It asks the log, so that a removed person loses them
 * at once, even while the views lag.
 */
export async function sharedSteps(
  contracts: Contracts,
  email: string,
  candidates: readonly { contract_id: string }[],
): Promise<Set<string>> {
  const shared = new Set<string>();
  for (const id of new Set(candidates.map(({ contract_id }) => contract_id))) {
    const contract = await unlessUnreadable(contracts.load(id));
    if (!contract || contract.archive) continue;
    const audiences = audiencesOf(relationTo(contract, email, []), contract.side);
    for (const step of contract.steps)
      if (audiences.includes(step.audience)) shared.add(keyOfStep(id, step.id));
  }
  return shared;
}

export function seenSteps(candidates: readonly FeedStep[], shared: ReadonlySet<string>): FeedStep[] {
  return candidates
    .filter((step) => step.works_on_it || shared.has(keyOfStep(step.contract_id, step.step_id)))
    .sort((one, other) => one.due_date.localeCompare(other.due_date));
}

/** The open steps that someone sees, earliest first: of the contracts that they work on, and of those that name them. */
export async function feedStepsOf(
  deps: TeamAccess & { db: Database; contracts: Contracts; clock: Clock },
  email: string,
  most: number | null = MAX_EVENTS,
  range?: DateRange,
): Promise<FeedStep[]> {
  const { rows } = await candidateSteps(await viewerOf(deps, email), most, range).execute(deps.db);
  const named = rows.filter((step) => !step.works_on_it);
  return seenSteps(rows, await sharedSteps(deps.contracts, email, named));
}
