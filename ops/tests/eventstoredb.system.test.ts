import { randomUUID } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { logPosition } from '#event-store/eventstoredb/records.ts';
import { startDouble } from '#event-store/eventstoredb/testing/double.ts';
import { SetupError } from '../setup-error.ts';
import { SAMPLE_CONTRACT } from '../testing/client.ts';
import { createTestDatabase } from '../testing/database.ts';
import { startProduct } from '../testing/product.ts';

const AGENT = 'agent@example.com';

async function newDouble() {
  const double = await startDouble();
  onTestFinished(double.stop);
  return double;
}

async function newDatabase() {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  return database;
}

/** Starts the product on these stores, uses it and stops it. Without a URL the log is in Postgres. */
async function run(database, eventStoreUrl, use = async (_product) => {}) {
  const product = await startProduct({ env: { DATABASE_URL: database.url, EVENTSTORE_URL: eventStoreUrl } });
  try {
    return await use(product);
  } finally {
    await product.stop();
  }
}

async function refusalAtStart(database, eventStoreUrl) {
  const error = await run(database, eventStoreUrl).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  return error.message;
}

const addContract = async (product) => (await product.user(AGENT)).createContract();
const listed = async (agent) => (await agent.get('/contracts')).body.Items.map((item) => item.contract_id);

test('the product keeps its events in EventStoreDB, and none in Postgres', async () => {
  const product = await startProduct({ store: 'eventstoredb' });
  onTestFinished(product.stop);
  const agent = await product.user('agent');
  const id = await agent.createContract();
  await agent.editContract(id, { steps: [{ step: 1, comments: 'Wired' }] });
  expect(await listed(agent)).toEqual([id]);
  expect((await agent.readContract(id)).steps[0].comments).toBe('Wired');
  expect((await product.product.deps.pool.query('select from events')).rowCount).toBe(0);
});

test.each(['stopped', 'stalled'])(
  'with the store %s, commands get 503, and then it recovers',
  async (fault) => {
    const double = await newDouble();
    await run(await newDatabase(), double.url.replace('//', '//admin:made-up-secret@'), async (product) => {
      const agent = await product.user(AGENT);
      const first = await agent.createContract();
      const second = { ...SAMPLE_CONTRACT, contract_id: randomUUID() };
      if (fault === 'stopped') double.stop();
      else double.fault = fault;
      const replies = await Promise.all([
        agent.post('/contract', second),
        agent.patch('/contract', { contract_id: first, city: 'Mesa' }),
        product.anonymous.get('/health'),
      ]);
      expect(replies.map(({ status }) => status)).toEqual([503, 503, 503]);

      if (fault === 'stopped') await double.start();
      double.fault = undefined;
      await vi.waitFor(async () => {
        expect((await product.anonymous.get('/health')).body.status).toBe('ok');
      }, 30_000);
      expect((await agent.post('/contract', second)).status).toBe(201);
      expect((await listed(agent)).sort()).toEqual([first, second.contract_id].sort());
      expect(product.log.join()).toContain('The event store is not answering.');
      expect(product.log.join()).not.toContain('made-up-secret');
    });
  },
);

test('restarts of the store under load lose no acknowledged command and double none', async () => {
  const double = await newDouble();
  await run(await newDatabase(), double.url, async (product) => {
    const agent = await product.user(AGENT);
    let acknowledged = 0;
    let restarting = true;

    const ids = await Promise.all(Array.from({ length: 4 }, () => agent.createContract()));
    async function progress() {
      const goal = acknowledged + 20;
      await vi.waitFor(() => expect(acknowledged).toBeGreaterThan(goal), 30_000);
    }

    async function write(contract_id) {
      const comments = [];
      while (restarting) {
        const key = randomUUID();
        const edit = { contract_id, steps: [{ step: 1, comments: key }] };
        let reply;
        do reply = await agent.patch('/contract', edit, { 'idempotency-key': key });
        while (reply.status === 503);
        expect(reply.status).toBe(200);
        comments.push(key);
        acknowledged++;
      }
      const history = (await agent.get('/contract/history', { contract_id, limit: 1000 })).body.Items;
      expect(history.slice(1).map(({ changes }) => changes[0].after)).toEqual(comments);
    }

    const writers = Promise.all(ids.map(write));
    for (let restarts = 0; restarts < 3; restarts++) {
      await progress();
      double.appendFaults.push('lose-reply', 'lose-reply', 'lose-request');
      double.stop();
      await double.start();
    }
    await progress();
    restarting = false;
    await writers;
  });
});

test('a start that cannot reach the store says why, without the password', async () => {
  const [database, double] = [await newDatabase(), await newDouble()];
  const url = double.url.replace('//', '//admin:made-up-secret@');
  const sentence = (reason) =>
    `EventStoreDB at 127.0.0.1:${double.port} ${reason}. Check the server and EVENTSTORE_URL.`;

  expect(await refusalAtStart(database, url.replace('esdb', 'http'))).toMatch(
    /^EVENTSTORE_URL must look like esdb:\/\/user:password@host:2113/,
  );
  expect(await refusalAtStart(database, url.replace('tls=false', 'tls=true'))).toBe(
    sentence('cannot be reached: it does not use TLS, so the URL needs tls=false'),
  );
  double.fault = 'unavailable';
  expect(await refusalAtStart(database, url)).toBe(
    sentence('cannot be reached: it is still starting, or has no leader'),
  );
  double.fault = 'unauthenticated';
  expect(await refusalAtStart(database, url)).toBe(sentence('refused the user name or the password'));
  double.fault = 'forbidden';
  expect(await refusalAtStart(database, double.url)).toBe(sentence('needs a user name and a password'));
  expect(await refusalAtStart(database, url)).toContain('as a member of $admins may');
  double.stop();
  expect(await refusalAtStart(database, url)).toBe(sentence('cannot be reached: nothing is listening there'));
});

describe('changing EVENTSTORE_URL', () => {
  const STEPS = /1\. .*closing-countdown backup .*\n.*2\. .*closing-countdown restore /;

  test('is refused over events in Postgres, and changes nothing', async () => {
    const [database, double] = [await newDatabase(), await newDouble()];
    const id = await run(database, undefined, addContract);
    const message = await refusalAtStart(database, double.url);
    expect(message).toContain("this office's events are in Postgres");
    expect(message).toMatch(STEPS);
    expect(double.appends).toBe(0);
    expect(await run(database, undefined, async (product) => listed(await product.signIn(AGENT)))).toEqual([
      id,
    ]);
  });

  test('is refused over events in EventStoreDB, to none, another server or another prefix', async () => {
    const [database, double, stranger] = [await newDatabase(), await newDouble(), await newDouble()];
    const id = await run(database, double.url, addContract);
    for (const [url, problem] of [
      [undefined, "this office's events are in EventStoreDB"],
      [stranger.url, 'names another log'],
      [`${double.url}&streamPrefix=other`, 'names another log'],
    ]) {
      const message = await refusalAtStart(database, url);
      expect(message).toContain(problem);
      expect(message).toMatch(STEPS);
    }
    expect(await run(database, double.url, async (product) => listed(await product.signIn(AGENT)))).toEqual([
      id,
    ]);
  });

  test('is refused while a server runs on the other store, even with no events yet', async () => {
    const [database, double] = [await newDatabase(), await newDouble()];
    const message = await run(database, undefined, () => refusalAtStart(database, double.url));
    expect(message).toContain('another EVENTSTORE_URL is running');
  });

  test('is free for a database that has never held an event, whose views are then built from the log', async () => {
    const [empty, full] = [await newDouble(), await newDouble()];
    const id = await run(await newDatabase(), full.url, addContract);
    const listForNewUser = async (product) => listed(await product.user(AGENT));
    expect(await run(await newDatabase(), full.url, listForNewUser)).toEqual([id]);

    const database = await newDatabase();
    for (const url of [undefined, empty.url, undefined]) await run(database, url);
    expect(await run(database, full.url, listForNewUser)).toEqual([id]);
  });
});

test('a log that was put back to an older copy is refused', async () => {
  const [database, double] = [await newDatabase(), await newDouble()];
  const copy = await run(database, double.url, async (product) => {
    const agent = await product.user(AGENT);
    await agent.createContract();
    const head = await product.product.deps.store.head();
    await agent.createContract();
    return double.log.upTo(logPosition(head).commit);
  });
  double.log = copy;
  expect(await refusalAtStart(database, double.url)).toContain('has lost events or is an older copy');
});
