import { sql } from 'kysely';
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
import { workloadOf } from '../teams/workload.ts';
import type { AppointmentRow } from './appointments-view.ts';
import { type DateRange, MAX_EVENTS, within } from './feed-steps.ts';

export interface ListedAppointment extends AppointmentRow, Address {
  agent_email: string;
  time_zone: TimeZone;
  /** These three are the contract's. */
  cancelled_at: Date | null;
  version: number;
  contract_updated_at: Date;
  works_on_it: boolean;
}

/** The appointments that someone sees: all on the contracts that they work on, and elsewhere those that they are on. */
export async function appointmentsOf(
  deps: TeamAccess & Pick<Repositories, 'contracts' | 'activities'> & { db: Database; clock: Clock },
  email: string,
  range?: DateRange,
): Promise<ListedAppointment[]> {
  const scope = { agents: await workloadOf(deps, email) };
  const { rows } = await sql<ListedAppointment>`
    select a.*, c.address, c.apartment, c.city, c.state, c.zipcode, c.time_zone, c.agent_email, c.cancelled_at,
      c.version, c.updated_at as contract_updated_at, ${inScope('c', scope)} as works_on_it
    from (
      select contract_id from contract_summaries c where ${inScope('c', scope)} and not archived
      union select contract_id from contract_people where email = ${email}
    ) theirs join appointments a using (contract_id) join contract_summaries c using (contract_id)
    where ${within('a.date', range)}
    order by abs(a.date - ${deps.clock().slice(0, 10)}::date), a.appointment_id limit ${range ? null : MAX_EVENTS}`.execute(
    deps.db,
  );

  // Check against the log, so that someone who is taken off loses it at once, even while the views lag.
  const attended = new Set<string>();
  for (const id of new Set(rows.filter((row) => !row.works_on_it).map((row) => row.contract_id))) {
    const contract = await unlessUnreadable(deps.contracts.load(id));
    if (!contract || contract.archive || relationTo(contract, email, []) === 'stranger') continue;
    const activity = await unlessUnreadable(deps.activities.load(id));
    for (const each of activity ? attendedBy({ email }, activity.appointments, contract) : [])
      attended.add(each.id);
  }
  return rows
    .filter((row) => row.works_on_it || attended.has(row.appointment_id))
    .filter(({ date, time, cancelled_at, time_zone: timeZone }) => {
      const contract = { cancelledAt: cancelled_at?.toISOString() ?? null, property: { timeZone } };
      return !isCalledOff({ cancelled: false, date, time }, contract);
    });
}
