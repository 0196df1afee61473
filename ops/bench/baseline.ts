// The benchmark's baseline: the same routes as a plain CRUD app, with the product's token check. It keeps no
// history, checks no rule, and stores what is overdue instead of computing it.
import Fastify from 'fastify';
import type pg from 'pg';
import { registerAuthentication } from '#command-api/identity/authenticate.ts';
import { createBuiltInIdentity } from '#command-api/identity/built-in/built-in-identity.ts';
import { systemClock } from '#event-store/clock.ts';
import { connect } from '../database/connect.ts';
import { createLogger } from '../logger.ts';

const PLACE = 'address text, apartment text, city text, state text, zipcode text, time_zone text';

const TABLES = `
  drop schema if exists baseline cascade;
  create schema baseline;
  create table baseline.contracts (
    contract_id uuid primary key, agent_email text collate "C", contract_status text, ${PLACE}, sale_price float8,
    contract_acceptance_date date, closing_date date, closed_on date, cancelled_on date, archived boolean,
    file_number text, review_state text, steps_done int, steps_total int, steps_overdue int, next_step json,
    agent_name text, side text, clients json
  );
  create index on baseline.contracts (agent_email, contract_status, closing_date, contract_id);
  create table baseline.steps (
    contract_id uuid, step int, step_id text, title text, due_date date, due_time text, starts_clock boolean,
    asks_day boolean, closed_on date, status text, overdue boolean, agent_email text collate "C", ${PLACE}, version int,
    kind text, responsible text, contact json, snoozed_until date, coordinator_email text,
    primary key (contract_id, step_id)
  );
  create index on baseline.steps (agent_email, due_date, contract_id, step) where status <> 'Completed';`;

export const createBaselineTables = (pool: pg.Pool): Promise<unknown> => pool.query(TABLES);

/** Takes rows as the product's API gives them. */
export function fillBaseline(pool: pg.Pool, table: 'contracts' | 'steps', rows: object[]): Promise<unknown> {
  const insert = `insert into baseline.${table} select * from json_populate_recordset(null::baseline.${table}, $1)`;
  return pool.query(insert, [JSON.stringify(rows)]);
}

const STATEMENTS = {
  update: `update baseline.steps set status = $1, version = coalesce(version, 0) + 1
    where contract_id = $2 and step_id = $3 and agent_email = $4 returning contract_id, version`,
  list: `select * from baseline.contracts where agent_email = $1 and contract_status = $2
    order by closing_date, contract_id limit $3`,
  today: `select contract_id, step, step_id, title, due_date, due_time, starts_clock, status, overdue, agent_email,
      address, apartment, city, state, zipcode, time_zone, asks_day, closed_on, kind, responsible, contact,
      snoozed_until, coordinator_email
    from baseline.steps where agent_email = $1 and status <> 'Completed' and due_date <= $2
    order by due_date, contract_id, step limit $3`,
};

type Listing = { Querystring: Record<string, string> };
type Updating = { Body: Record<'contract_id' | 'step_id' | 'status', string> };

export async function serveBaseline(databaseUrl: string): Promise<string> {
  const logger = createLogger('warn');
  const { pool, db } = connect(databaseUrl, logger);
  const app = Fastify();
  const identity = await createBuiltInIdentity({
    db,
    clock: systemClock,
    publicUrl: 'http://127.0.0.1',
    logger,
  });
  const authenticate = registerAuthentication(app, identity);
  const rowsOf = async (name: keyof typeof STATEMENTS, ...values: unknown[]): Promise<unknown[]> =>
    (await pool.query({ name, text: STATEMENTS[name], values })).rows;

  app.patch<Updating>('/api/contract/step', async (request, reply) => {
    const { email } = await authenticate(request);
    const { contract_id, step_id, status } = request.body;
    const [saved] = await rowsOf('update', status, contract_id, step_id, email);
    return saved ?? reply.code(404).send();
  });
  app.get<Listing>('/api/contracts', async (request) => {
    const { email } = await authenticate(request);
    return { Items: await rowsOf('list', email, request.query.status, request.query.limit), next: null };
  });
  app.get<Listing>('/api/tasks', async (request) => {
    const { email } = await authenticate(request);
    return { Items: await rowsOf('today', email, request.query.through, request.query.limit), next: null };
  });
  return app.listen({ host: '127.0.0.1', port: 0 });
}
