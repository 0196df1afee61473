// Whatever a feed shows of a contract changes only with the contract's version, and of an appointment only with its
// revision. So those say whether a feed has changed, at a fraction of the cost of its rows.
import { type RawBuilder, sql } from 'kysely';
import type { Repositories } from '#event-store/repositories.ts';
import { type Database, prepared } from '../database.ts';
import { inScope } from '../teams/scope.ts';
import {
  candidateSteps,
  keyOfStep,
  MAX_EVENTS,
  sharedSteps,
  stepsNaming,
  type Viewer,
} from './feed-steps.ts';
import { appointmentsNear, attendedAppointments, candidateAppointments } from './list-appointments.ts';

type Sources = Pick<Repositories, 'contracts' | 'activities'> & { db: Database };

/** A step or an appointment of a contract that only names the viewer. */
interface Named {
  contract_id: string;
  id: string;
  edition: string;
}

interface Editions {
  /** Digests of what the viewer works on. */
  own_steps: string | null;
  own_appointments: string | null;
  named_steps: Named[];
  named_appointments: Named[];
  /** Of steps or of appointments, whichever are more. */
  most: number;
}

interface Checked {
  /** The same only for the same feed. */
  edition: string;
  shared: Set<string>;
  attended: Set<string>;
}

export interface FeedContents extends Checked {
  /** The candidates as JSON, so that thousands of rows are parsed only by the thread that needs them. */
  steps: string;
  appointments: string;
}

// With the time, since a restore takes versions back.
const CONTRACT_EDITION = sql`concat_ws(' ', c.version, date_part('epoch', c.updated_at))`;
const DIGEST = sql`encode(sha256(string_agg(id || ' ' || edition, ',' order by id)::bytea), 'hex')`;

function editions(viewer: Viewer): RawBuilder<Editions> {
  const { email, scope } = viewer;
  return sql`
    with own as (
      select contract_id as id, ${CONTRACT_EDITION} as edition, steps_open
      from contract_summaries c where ${inScope('c', scope)} and status = 'Pending' and not archived
    ), named as (
      select t.contract_id, t.step_id as id, ${CONTRACT_EDITION} as edition
      from ${stepsNaming(email)} join contract_summaries c on c.contract_id = t.contract_id
      where not ${inScope('t', scope)}
    ), booked as (
      select contract_id, a.appointment_id as id, ${inScope('c', scope)} as works_on_it,
        concat_ws(' ', ${CONTRACT_EDITION}, a.revision, date_part('epoch', a.updated_at)) as edition
      from ${appointmentsNear(viewer)}
    )
    select (select ${DIGEST} from own) as own_steps,
      (select ${DIGEST} from booked where works_on_it) as own_appointments,
      (select coalesce(json_agg(named order by contract_id, id), '[]') from named) as named_steps,
      (select coalesce(json_agg(booked order by id), '[]') from booked where not works_on_it) as named_appointments,
      greatest(
        (select coalesce(sum(steps_open), 0) from own) + (select count(*) from named),
        (select count(*) from booked)
      )::integer as most`;
}

async function check(deps: Sources, { email, today }: Viewer, found: Editions): Promise<Checked> {
  const { named_steps, named_appointments } = found;
  const shared = await sharedSteps(deps.contracts, email, named_steps);
  const attended = await attendedAppointments(deps, email, named_appointments);
  const edition = JSON.stringify([
    found.own_steps,
    found.own_appointments,
    named_steps.filter(({ contract_id, id }) => shared.has(keyOfStep(contract_id, id))),
    named_appointments.filter(({ id }) => attended.has(id)),
    // Past the limit, what is left out depends on the day and on every candidate.
    found.most > MAX_EVENTS && [today, named_steps, named_appointments],
  ]);
  return { edition, shared, attended };
}

export async function editionOfFeed(deps: Sources, viewer: Viewer): Promise<string> {
  const { rows } = await prepared(editions(viewer)).execute(deps.db);
  return (await check(deps, viewer, rows[0] as Editions)).edition;
}

/** Reads the rows and their edition in one statement, so that both are of the same moment. */
export async function readFeed(deps: Sources, viewer: Viewer): Promise<FeedContents> {
  type Row = Editions & Pick<FeedContents, 'steps' | 'appointments'>;
  const asJson = (query: RawBuilder<unknown>): RawBuilder<string> =>
    sql`(select coalesce(json_agg(found), '[]')::text from (${query}) found)`;
  const { rows } = await sql<Row>`
    select *, ${asJson(candidateSteps(viewer, MAX_EVENTS))} as steps,
      ${asJson(candidateAppointments(viewer))} as appointments
    from (${editions(viewer)}) editions`.execute(deps.db);
  const { steps, appointments, ...found } = rows[0] as Row;
  return { ...(await check(deps, viewer, found)), steps, appointments };
}
