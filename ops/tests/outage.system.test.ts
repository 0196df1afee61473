import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { layoutOf } from '../local-postgres/cluster.ts';
import { useLocalPostgres } from '../local-postgres/local-postgres.ts';
import { findPostmaster } from '../local-postgres/postmaster.ts';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { createTestDatabase } from '../testing/database.ts';
import { startProduct } from '../testing/product.ts';
import { startRelay } from '../testing/relay.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { foldedViews, storedViews } from '../testing/views.ts';

const patiently = { timeout: 40_000, interval: 200 };

async function relayedDatabase() {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  const relay = await startRelay(database.url);
  onTestFinished(relay.down);
  return relay;
}

async function serve(env) {
  const app = await startProduct({ env: { METRICS_PORT: '0', ...env } });
  onTestFinished(app.stop);
  return app;
}

async function postgresDown() {
  const relay = await relayedDatabase();
  return { app: await serve({ DATABASE_URL: relay.url }), begin: relay.down, end: relay.up };
}

async function postgresHanging() {
  const folder = temporaryFolder();
  const postgres = await useLocalPostgres(folder, () => {});
  onTestFinished(postgres.release);
  const app = await serve({ DATABASE_URL: postgres.url });
  let pids = [];
  function signalAll(signal) {
    for (const pid of pids) {
      try {
        process.kill(pid, signal);
      } catch (error) {
        if (error.code !== 'ESRCH') throw error;
      }
    }
  }
  onTestFinished(() => signalAll('SIGCONT'));
  async function begin() {
    // The server first, so that the list of its processes is complete.
    pids = [findPostmaster(layoutOf(folder)).pid];
    const { rows } = await app.db.connection().execute((db) => {
      signalAll('SIGSTOP');
      return sql`select pid from pg_stat_activity`.execute(db);
    });
    pids.push(...rows.map(({ pid }) => pid));
    signalAll('SIGSTOP');
  }
  return { app, begin, end: () => signalAll('SIGCONT') };
}

const OUTAGES = [
  ['Postgres down', postgresDown],
  ['Postgres hanging', postgresHanging],
];

test.each(OUTAGES)(
  'with %s, requests get 503, and all recovers unaided',
  { timeout: 120_000 },
  async (_, setUp) => {
    const { app, begin, end } = await setUp();
    const agent = await app.user('agent');
    const id = await agent.createContract();
    const key = { 'idempotency-key': randomUUID() };
    const create = () => agent.post('/contract', SAMPLE_CONTRACT, key);

    await begin();
    const edits = Array.from({ length: 30 }, (_, n) =>
      agent.patch('/contract', { contract_id: id, sale_price: n }),
    );
    const replies = await Promise.all([create(), app.anonymous.get('/health'), ...edits]);
    expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([503]));
    expect(replies[0].headers.get('retry-after')).toBe('1');
    expect(await (await fetch(`${app.metricsUrl}/metrics`)).text()).toContain(
      'closing_countdown_stores_up 0',
    );

    await end();
    await expect.poll(async () => (await create()).status, patiently).toBe(201);
    await expect.poll(async () => (await app.anonymous.get('/health')).body.status, patiently).toBe('ok');
    await expect.poll(async () => (await agent.get('/contracts')).body.Items?.length, patiently).toBe(2);
    await expect
      .poll(() => storedViews(app.db), patiently)
      .toEqual(await foldedViews(app.db, app.product.deps.store));
  },
);

test('a query on a connection that the network has lost fails, and a slow one does not', async () => {
  const relay = await relayedDatabase();
  const { db } = await serve({ DATABASE_URL: relay.url });
  const lost = db.connection().execute((held) => {
    relay.loseConnections();
    return sql`select 1`.execute(held);
  });
  await expect(lost).rejects.toThrow('Connection terminated');
  const slow = () => sql`select pg_sleep(3), true as done`.execute(db).then(({ rows }) => rows[0].done);
  await expect.poll(slow, patiently).toBe(true);
});

test('a stop lets a request that is under way finish', async () => {
  const app = await startProduct();
  const agent = await app.user('agent');
  const creating = request(`${app.url}/api/contract`, {
    method: 'POST',
    headers: {
      authorization: agent.tokens.IdToken,
      'content-type': 'application/json',
      expect: '100-continue',
    },
  });
  await once(creating, 'continue');
  const stopped = app.stop();
  await expect
    .poll(
      () =>
        fetch(app.url).then(
          () => 'open',
          () => 'closed',
        ),
      patiently,
    )
    .toBe('closed');
  const [reply] = await once(creating.end(JSON.stringify(SAMPLE_CONTRACT)), 'response');
  expect(reply.resume().statusCode).toBe(201);
  await stopped;
});
