// A feed's ETag against its bytes, over a seeded sequence of changes.
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { renderFeed } from '#command-api/daily-work/feed/render-feed.ts';
import { addDays } from '#domain/calendar/dates.ts';
import { editionOfFeed, readFeed } from '#projections/daily-work/calendar-feed.ts';
import { viewerOf } from '#projections/daily-work/feed-steps.ts';
import release from '../../package.json' with { type: 'json' };
import { calendarIn, ENDED_FEED } from '../testing/links.ts';
import { startProduct } from '../testing/product.ts';

const SEED = 2027;
const ROUNDS = 2;

let server;
/** Another process on the same stores. */
let second;
beforeAll(async () => {
  const ahead = Date.parse('2027-03-03T16:00:00Z') - Date.now();
  const clock = () => new Date(Date.now() + ahead).toISOString();
  server = await startProduct({ clock });
  second = await startProduct({ env: { ...server.env, PUBLIC_URL: server.url }, only: 'api', clock });
});
afterAll(async () => {
  await second?.stop();
  await server?.stop();
});

async function ask(url, tag?, { url: origin } = server) {
  const response = await fetch(origin + new URL(url).pathname, { headers: tag && { 'if-none-match': tag } });
  return { status: response.status, tag: response.headers.get('etag'), body: await response.text() };
}

async function ok(sending) {
  const { status, body } = await sending;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
}

const feedUrlOf = async (user) => (await ok(user.get('/calendar'))).url;

/** The feed made afresh, since the server's copy is found by the very tag that is on trial. */
async function truthFor({ email }, today?) {
  const { deps } = server.product;
  await deps.views.reach(await deps.store.head(), 20_000);
  const viewer = { ...(await viewerOf(deps, email)), ...(today && { today }) };
  const body = renderFeed({ contents: await readFeed(deps, viewer), publicUrl: server.url });
  return { edition: await editionOfFeed(deps, viewer), body: body.toString() };
}

test('a feed answers 304 only while its bytes are the same, in whichever process', async () => {
  const [agent, coordinator, buyer, stranger] = await Promise.all(
    ['agent', 'coordinator', 'buyer', 'stranger'].map((who) => server.user(who)),
  );
  const setTeam = (subscription_users, sides?) => agent.patch('/sub-users', { subscription_users, sides });
  await ok(setTeam([coordinator.email]));
  const contract_id = await agent.createContract({ buyer_email: buyer.email, side: 'buyer' });
  const read = () => agent.readContract(contract_id);
  const edit = (fields) => agent.patch('/contract', { contract_id, ...fields });
  const post = (path, body = {}) => agent.post(`/contract/${path}`, { contract_id, ...body });
  const withBuyer = async () => [(await read()).people.find(({ email }) => email === buyer.email).person_id];
  const visit = { title: 'Visit', date: '2027-03-09', time: '10:00', minutes: 60 };
  const booked = await ok(post('appointment', { ...visit, person_ids: await withBuyer() }));
  const rebook = (fields) => agent.patch('/contract/appointment', { ...booked, ...fields });
  const invite = async () => rebook({ person_ids: await withBuyer() });
  async function revise(fields) {
    const { steps, version } = await read();
    const revised = steps.map((step, index) => (index === 5 ? { ...step, ...fields } : step));
    return agent.call('PUT', '/contract/steps', { contract_id, version, steps: revised });
  }

  // Each is a series of requests, after every one of which all the feeds are compared.
  let [count, made] = [0, undefined];
  const keep = async (sending) => {
    made = (await sending).body;
    return sending;
  };
  const changes = [
    [() => edit({ steps: [{ step: 4, due_date: addDays('2027-03-15', ++count % 20) }] })],
    [() => edit({ address: `${++count} Other St` })],
    ['Completed', 'Not Started'].map((status) => () => edit({ steps: [{ step: 3, status }] })),
    ['America/Denver', 'America/Phoenix'].map((time_zone) => () => edit({ time_zone })),
    ['team', 'everyone'].map((audience) => () => revise({ audience })),
    [() => rebook({ title: `Visit ${++count}` })],
    [() => rebook({ person_ids: [] }), invite],
    [() => keep(post('appointment', visit)), () => post('appointment/cancel', made)],
    [() => post('cancel', { reason: 'inspection', earnest_money: 'buyer' }), () => post('reinstate')],
    [() => agent.patch('/contract/archive', { contract_id }), () => post('restore')],
    [...[null, buyer.email].map((buyer_email) => () => edit({ buyer_email })), invite],
    [() => setTeam([]), () => setTeam([coordinator.email])],
    ['seller', 'both'].map((side) => () => setTeam([coordinator.email], { [coordinator.email]: side })),
  ];
  const noChanges = [
    [() => post('todo', { title: 'Order the sign', due_date: '2027-03-09' })],
    [() => post('note', { text: 'Called the lender' })],
    [() => agent.patch('/reminders/settings', { time_zone: 'America/Denver' })],
    [async () => ({ status: 200, body: await stranger.createContract() })],
  ];
  const all = [...changes, ...noChanges];
  const rounds = fc.sample(fc.shuffledSubarray(all, { minLength: all.length }), {
    seed: SEED,
    numRuns: ROUNDS,
  });

  const clients = await Promise.all(
    [agent, coordinator, buyer].map(async (user) => {
      const url = await feedUrlOf(user);
      return { user, url, held: await ask(url) };
    }),
  );
  for (const series of rounds.flat()) {
    for (const change of series) {
      await ok(change());
      const statuses = await Promise.all(
        clients.map(async (client) => {
          const truth = await truthFor(client.user);
          const answer = await ask(client.url, client.held.tag, second);
          if (answer.status === 200) client.held = answer;
          expect(client.held.body, String(change)).toBe(truth.body);
          expect(await ask(client.url)).toEqual(client.held);
          return answer.status;
        }),
      );
      if (noChanges.includes(series)) expect(statuses, String(change)).toEqual([304, 304, 304]);
      else expect(statuses, String(change)).toContain(200);
    }
  }
});

test('a tag holds through proxies, and ends with the release and with the address', async () => {
  const agent = await server.user('agent');
  await agent.createContract();
  const url = await feedUrlOf(agent);
  const { tag } = await ask(url);
  expect(await ask(url, `"older", W/${tag}`)).toEqual({ status: 304, tag, body: '' });
  expect((await ask(url, '"older"')).status).toBe(200);

  const { version } = release;
  onTestFinished(() => void Object.assign(release, { version }));
  release.version = '99.0.0';
  expect((await ask(url, tag)).status).toBe(200);
  release.version = version;

  await ok(agent.post('/calendar/revoke'));
  for (const held of [tag, '*'])
    expect(await ask(url, held)).toEqual({
      status: 200,
      tag: null,
      body: expect.stringContaining(ENDED_FEED[0]),
    });
});

test('a new day changes only a feed that is past its limit', async () => {
  const agent = await server.user('agent');
  const contract_id = await agent.createContract();
  for (const date of ['2027-04-01', '2027-03-02'])
    await ok(
      agent.post('/contract/appointment', { contract_id, title: 'Visit', date, time: '10:00', minutes: 60 }),
    );
  const onTwoDays = async () => [await truthFor(agent, '2027-01-01'), await truthFor(agent, '2028-06-01')];
  const [before, after] = await onTwoDays();
  expect(after).toEqual(before);

  // Copies of the view's rows stand in for 400 more contracts, which would take seconds to make.
  await server.product.deps.pool.query(
    `insert into open_tasks
     select copy.* from open_tasks t, generate_series(1, 420) n,
       jsonb_populate_record(t, jsonb_build_object('step_id', t.step_id || n, 'due_date', t.due_date + n)) copy
     where t.contract_id = $1`,
    [contract_id],
  );
  await server.product.deps.pool.query(
    'update contract_summaries set steps_open = steps_open * 421 where contract_id = $1',
    [contract_id],
  );
  const [early, late] = await onTwoDays();
  expect(early.body.split('BEGIN:VEVENT')).toHaveLength(1 + 5000 + 2);
  expect([late.body === early.body, late.edition === early.edition]).toEqual([false, false]);
});

test("a client's calendar answers 304 until its contract changes, and never once its link has ended", async () => {
  const agent = await server.user('agent');
  const contract_id = await agent.createContract({ buyer_email: 'buyer@example.com' });
  const [{ person_id }] = (await agent.readContract(contract_id)).people;
  const url = await calendarIn((await ok(agent.post('/contract/links', { contract_id, person_id }))).url);
  const first = await ask(url);
  expect((await ask(url, first.tag, second)).status).toBe(304);
  await agent.editContract(contract_id, { address: '1 Other St' });
  const changed = await ask(url, first.tag);
  expect(changed.body).toContain('1 Other St');
  await ok(agent.post('/contract/links/revoke', { contract_id, person_id }));
  expect((await ask(url, changed.tag)).body).toContain(ENDED_FEED[0]);
});
