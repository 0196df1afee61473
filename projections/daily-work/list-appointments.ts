import { type RawBuilder, sql } from 'kysely';
import { attendedBy, isCalledOff } from '#domain/contracts/attendance.ts';
import { relationTo } from '#domain/contracts/rights.ts';
import type { Address } from '#domain/places/address.ts';
import type { TimeZone } from '#domain/places/time-zones.ts';
import type { Clock } from '#event-store/clock.ts';
import type { Repositories } from '#event-store/repositories.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import type { Database } from '../database.ts';
import type { TeamAccess } from '../identity/team-access.ts';
import { inScope } from '../teams/scope.ts';
import type { AppointmentRow } from './appointments-view.ts';
import { type DateRange, MAX_EVENTS, type Viewer, viewerOf, within } from './feed-steps.ts';

export interface ListedAppointment extends AppointmentRow, Address {
  agent_email: string;
  time_zone: TimeZone;
  /** These three are the contract's. */
  cancelled_at: Date | string | null;
  version: number;
  contract_updated_at: Date | string;
  works_on_it: boolean;
}

/** The appointments `a`, each with its contract `c`, of the contracts that someone works on or that name them. */
export const appointmentsNear = ({ email, scope }: Viewer): RawBuilder<unknown> => sql`
  (
    select contract_id from contract_summaries c where ${inScope('c', scope)} and not archived
    union select contract_id from contract_people where email = ${email} and relation <> 'agent'
  ) theirs join appointments a using (contract_id) join contract_summaries c using (contract_id)`;

/** Nearest to today first. One that the viewer does not work on must also pass `attendedAppointments`. */
export function candidateAppointments(viewer: Viewer, range?: DateRange): RawBuilder<ListedAppointment> {
  return sql`
    select a.*, c.address, c.apartment, c.city, c.state, c.zipcode, c.time_zone, c.agent_email, c.cancelled_at,
      c.version, c.updated_at as contract_updated_at, ${inScope('c', viewer.scope)} as works_on_it
    from ${appointmentsNear(viewer)}
    where ${within('a.date', range)}
    order by abs(a.date - ${viewer.today}::date), a.appointment_id limit ${range ? null : MAX_EVENTS}`;
}

/**
 * The ids of the appointments that someone is on in these contracts. It asks the log, so that someone who is taken off
 * loses it at once, even while the views lag.
 */
export async function attendedAppointments(
  { contracts, activities }: Pick<Repositories, 'contracts' | 'activities'>,
  email: string,
  candidates: readonly { contract_id: string }[],
): Promise<Set<string>> {
  const attended = new Set<string>();
  for (const id of new Set(candidates.map(({ contract_id }) => contract_id))) {
    const contract = await unlessUnreadable(contracts.load(id));
    if (!contract || contract.archive || relationTo(contract, email, []) === 'stranger') continue;
    const activity = await unlessUnreadable(activities.load(id));
    for (const each of activity ? attendedBy({ email }, activity.appointments, contract) : [])
      attended.add(each.id);
  }
  return attended;
}

export function seenAppointments(
  candidates: readonly ListedAppointment[],
  attended: ReadonlySet<string>,
): ListedAppointment[] {
  return candidates
    .filter((row) => row.works_on_it || attended.has(row.appointment_id))
    .filter(({ date, time, cancelled_at, time_zone: timeZone }) => {
      const cancelledAt = cancelled_at && new Date(cancelled_at).toISOString();
      return !isCalledOff({ cancelled: false, date, time }, { cancelledAt, property: { timeZone } });
    });
}

/** The appointments that someone sees: all on the contracts that they work on, and elsewhere those that they are on. */
export async function appointmentsOf(
  deps: TeamAccess & Pick<Repositories, 'contracts' | 'activities'> & { db: Database; clock: Clock },
  email: string,
  range: DateRange,
): Promise<ListedAppointment[]> {
  const { rows } = await candidateAppointments(await viewerOf(deps, email), range).execute(deps.db);
  const named = rows.filter((row) => !row.works_on_it);
  return seenAppointments(rows, await attendedAppointments(deps, email, named));
}
