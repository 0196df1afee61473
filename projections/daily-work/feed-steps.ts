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
import { inScope } from '../teams/scope.ts';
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

interface FeedStep
  extends Pick<OpenTaskRow, 'contract_id' | 'step_id' | 'title' | 'due_date' | 'due_time' | 'audience'>,
    Pick<OpenTaskRow, 'kind' | 'is_closing' | 'agent_email'>,
    Address {
  time_zone: TimeZone;
  closed_on: CalendarDate | null;
  version: number;
  updated_at: Date;
  /** The person is on the contract's team, and not merely named on it. */
  works_on_it: boolean;
}

/** The open steps that someone sees, earliest first: of the contracts that they work on, and of those that name them. */
export async function feedStepsOf(
  deps: TeamAccess & { db: Database; contracts: Contracts; clock: Clock },
  email: string,
  most: number | null = MAX_EVENTS,
  range?: DateRange,
): Promise<FeedStep[]> {
  const scope = { agents: await workloadOf(deps, email) };
  const { rows } = await sql<FeedStep>`
    select t.contract_id, t.step_id, t.title, t.due_date, t.due_time, t.audience, c.address, c.apartment, c.city, c.state,
      t.kind, t.is_closing, t.agent_email,
      c.zipcode, c.time_zone, c.closed_on, c.version, c.updated_at, ${inScope('t', scope)} as works_on_it
    from (
      select ${STEP} from open_tasks t where ${inScope('t', scope)}
      union select ${STEP} from contract_people p join open_tasks t using (contract_id)
      where p.email = ${email} and p.relation <> 'stranger' and not t.left_over
    ) t join contract_summaries c using (contract_id)
    where ${within('t.due_date', range)}
    order by abs(t.due_date - ${deps.clock().slice(0, 10)}::date), t.contract_id, t.step limit ${most}`.execute(
    deps.db,
  );

  // Check access against the log, so that a removed person loses it at once, even while the views lag.
  const shared = new Map<string, Set<string>>();
  for (const id of new Set(rows.filter((step) => !step.works_on_it).map((step) => step.contract_id))) {
    const contract = await unlessUnreadable(deps.contracts.load(id));
    if (!contract || contract.archive) continue;
    const audiences = audiencesOf(relationTo(contract, email, []), contract.side);
    shared.set(
      id,
      new Set(contract.steps.filter(({ audience }) => audiences.includes(audience)).map((step) => step.id)),
    );
  }
  return rows
    .filter((step) => step.works_on_it || shared.get(step.contract_id)?.has(step.step_id))
    .sort((one, other) => one.due_date.localeCompare(other.due_date));
}
