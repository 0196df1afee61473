import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct } from '../testing/product.ts';
import { readFeed, startReceiver } from '../testing/receiver.ts';
import { VIEWS } from '../wiring/schema.ts';

let app;
let aheadMs = 0;
beforeAll(async () => {
  const clock = () => new Date(Date.now() + aheadMs).toISOString();
  app = await startProduct({ clock, env: { WEBHOOK_PRIVATE_HOSTS: '127.0.0.1' } });
});
afterAll(() => app.stop());

const soon = (check) => vi.waitFor(check, { timeout: 20_000, interval: 50 });

const must = async (request) => {
  const { status, body } = await request;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
};

const deliveriesOf = async (user, webhook_id) =>
  (await must(user.get('/webhooks/deliveries', { webhook_id }))).Items;
const statesOf = async (user, id) => (await deliveriesOf(user, id)).map(({ state }) => state);
const webhooksOf = async (user) => (await must(user.get('/webhooks'))).Items;

const mailTo = ({ email }, subject) =>
  soon(async () => {
    const mails = (await readMail(app.mailFolder)).filter((mail) => JSON.stringify(mail.to).includes(email));
    const found = mails.filter((mail) => subject.test(mail.subject));
    expect(found).toHaveLength(1);
    return found[0];
  });

async function afterHours(hours, user) {
  aheadMs += hours * 3_600_000;
  Object.assign(user, await app.signIn(user.email));
}

test('a receiver verifies each later change, as the feed gives it, and gets only the types that it chose', async () => {
  const [agent, other] = [await app.user('agent'), await app.user('other')];
  const [all, some] = [await startReceiver(), await startReceiver()];
  const earlier = await agent.createContract();
  const { cursor } = await readFeed(agent);
  const webhook_id = await all.subscribe(agent);
  const mail = await mailTo(agent, /webhook was added/);
  expect(mail.text).toContain('127.0.0.1');
  expect(mail.text).not.toContain('token=');
  const chosen = await some.subscribe(agent, { types: ['ContractClosed'] });

  await other.createContract({ buyer_email: agent.email });
  await agent.editContract(earlier, { address: '1 Ünïcode 🏠 "Rd"' });
  const { steps } = await agent.readContract(earlier);
  await agent.editContract(earlier, { steps: steps.map((step) => ({ ...step, status: 'Completed' })) });
  const { entries } = await readFeed(agent, cursor);
  await soon(() => expect(all.requests).toHaveLength(entries.length));
  expect(all.requests).toEqual(
    entries.map((data) => ({
      id: data.id,
      url: '/hooks?token=made-up',
      payload: { type: data.type, timestamp: data.recorded_at, data },
    })),
  );
  await soon(async () => expect(await statesOf(agent, chosen)).toEqual(['delivered']));
  expect(some.types()).toEqual(['ContractClosed']);
  expect(JSON.stringify(await webhooksOf(agent))).not.toContain('whsec_');

  // A rebuild sends nothing: the next thing that arrives is what was asked for.
  await rebuildViews({ ...app.product.deps, chooseViews: async () => VIEWS });
  await must(agent.post('/webhooks/resend', { webhook_id, delivery_id: entries[0].id }));
  await soon(() => expect(all.requests).toHaveLength(entries.length + 1));
  await agent.editContract(earlier, { sale_price: 1000 });
  await soon(() => expect(all.types().at(-1)).toBe('SalePriceCorrected'));
  expect(all.requests.slice(entries.length, -1)).toEqual([all.requests[0]]);
});

test('a sale is told as closed with its closing step, though other steps are open, and again when that changes', async () => {
  const [agent, receiver] = [await app.user('agent'), await startReceiver()];
  await receiver.subscribe(agent, { types: ['SaleClosed', 'SaleReopened', 'ContractClosed'] });
  const dates = { contract_acceptance_date: '2025-03-03', closing_date: '2025-04-09' };
  const contract_id = await agent.createContract({ ...dates, sale_price: 500_000 });
  const setStep = (step_id, status, completed_on?) =>
    must(agent.patch('/contract/step', { contract_id, step_id, status, completed_on }));
  await setStep((await agent.readContract(contract_id)).steps[0].step_id, 'Completed');
  await setStep('closing', 'Completed', '2025-04-09');
  await setStep('closing', 'Completed', '2025-04-10');
  await setStep('closing', 'In-progress');

  const sale = {
    address: '4120 E Sample Rd, Phoenix, AZ 85018',
    sale_price: 500_000,
    agent_email: agent.email,
    file_number: null,
  };
  await soon(() => expect(receiver.types()).toEqual(['SaleClosed', 'SaleClosed', 'SaleReopened']));
  const told = receiver.requests.map(({ payload }) => payload.data);
  expect(told.map((entry) => entry.sale)).toEqual(
    ['2025-04-09', '2025-04-10', null].map((closed_on) => ({ ...sale, closed_on })),
  );
  expect((await readFeed(agent)).entries.filter((entry) => entry.sale)).toEqual(told);
});

test('a failing receiver is retried for a day, then paused with a mail, and gets everything once it is resumed', async () => {
  const [agent, receiver] = [await app.user('agent'), await startReceiver()];
  receiver.answer = 500;
  const webhook_id = await receiver.subscribe(agent);
  const id = await agent.createContract();
  const tried = (attempts) =>
    soon(async () => {
      const delivery = (await deliveriesOf(agent, webhook_id)).at(-1);
      expect(delivery?.attempts).toBeGreaterThanOrEqual(attempts);
      return delivery;
    });
  const first = await tried(1);
  expect(first).toMatchObject({ state: 'waiting', status: 500, address: '4120 E Sample Rd' });
  expect(Date.parse(first.next_try_at) - Date.parse(first.tried_at)).toBe(5000 * 2 ** (first.attempts - 1));

  await afterHours(23, agent);
  const second = await tried(first.attempts + 1);
  expect(await webhooksOf(agent)).toMatchObject([{ state: 'failing', waiting: 1 }]);
  await afterHours(2, agent);
  expect(await tried(second.attempts + 1)).toMatchObject({ state: 'failed', next_try_at: null });
  expect(await webhooksOf(agent)).toMatchObject([{ state: 'paused', paused_because: 'failing' }]);
  expect((await mailTo(agent, /is paused/)).text).toContain('no delivery for a day');

  receiver.answer = 204;
  receiver.requests.length = 0;
  await agent.editContract(id, { sale_price: 1000 });
  await soon(async () => expect(await statesOf(agent, webhook_id)).toEqual(['waiting', 'failed']));
  await must(agent.post('/webhooks/test', { webhook_id }));
  await soon(async () =>
    expect(await statesOf(agent, webhook_id)).toEqual(['delivered', 'waiting', 'failed']),
  );
  await must(agent.patch('/webhooks', { webhook_id, paused: false }));
  await soon(() =>
    expect(receiver.types()).toEqual(['WebhookTested', 'ContractCreated', 'SalePriceCorrected']),
  );
  expect(await webhooksOf(agent)).toMatchObject([{ state: 'active', failing_since: null }]);
});

test('a receiver that hangs takes one connection and holds up no other. A redirect is not followed, and 410 pauses', async () => {
  const agent = await app.user('agent');
  const [slow, quick, moved, gone, target] = await Promise.all(Array.from({ length: 5 }, startReceiver));
  slow.answer = () => {};
  moved.answer = (response) => response.writeHead(307, { location: target.url }).end();
  gone.answer = 410;
  const ids = [];
  for (const receiver of [slow, quick, moved, gone]) ids.push(await receiver.subscribe(agent));
  for (let n = 0; n < 6; n++) await agent.createContract({ address: `${n} Busy St` });

  await soon(() => expect([quick.requests.length, slow.requests.length]).toEqual([6, 1]));
  await soon(async () =>
    expect((await deliveriesOf(agent, ids[2])).at(-1).error).toBe(
      'It answered 307. Redirects are not followed.',
    ),
  );
  expect(target.connections).toBe(0);
  await mailTo(agent, /is paused/);
  expect(gone.requests).toHaveLength(1);
  for (const webhook_id of ids) await must(agent.post('/webhooks/remove', { webhook_id }));
  expect(await webhooksOf(agent)).toEqual([]);
});

test('rights are checked at sending, so a coordinator who was just removed gets nothing that waited', async () => {
  const [agent, tc, receiver] = [await app.user('agent'), await app.user('tc'), await startReceiver()];
  await must(agent.patch('/sub-users', { subscription_users: [tc.email] }));
  const webhook_id = await receiver.subscribe(tc);
  const id = await agent.createContract();
  await soon(async () => expect(await statesOf(tc, webhook_id)).toEqual(['delivered']));

  await must(tc.patch('/webhooks', { webhook_id, paused: true }));
  await agent.editContract(id, { sale_price: 1000 });
  await soon(async () => expect(await statesOf(tc, webhook_id)).toEqual(['waiting', 'delivered']));
  await must(agent.patch('/sub-users', { subscription_users: [] }));
  await must(tc.patch('/webhooks', { webhook_id, paused: false }));
  await must(tc.post('/webhooks/resend', { webhook_id, delivery_id: receiver.requests[0].id }));
  await soon(async () => expect(await statesOf(tc, webhook_id)).toEqual(['withheld', 'withheld']));
  expect((await deliveriesOf(tc, webhook_id)).map(({ address }) => address)).toEqual([null, null]);
  expect(receiver.types()).toEqual(['ContractCreated']);
});

test("a brokerage's webhook gets only its files, is managed by every broker, and waits for a new owner when its own is no broker", async () => {
  const [maker, peer, agent, outside] = await Promise.all(
    ['maker', 'peer', 'agent', 'outside'].map((who) => app.user(who)),
  );
  const { brokerage_id } = await must(maker.post('/brokerage', { name: 'Sample Realty' }));
  for (const [user, role] of [
    [peer, 'broker'],
    [agent, 'agent'],
  ]) {
    await must(maker.post('/brokerage/invite', { email: user.email, role }));
    await must(user.post('/brokerage/join', { brokerage_id }));
  }
  await must(outside.patch('/sub-users', { subscription_users: [maker.email] }));
  const office = await startReceiver();
  const types = ['ContractCreated', 'TodoAdded'];
  const webhook_id = await office.subscribe(maker, { brokerage: true, types });
  expect((await agent.post('/webhooks', { url: office.url, brokerage: true })).status).toBe(403);
  expect((await agent.get('/webhooks/deliveries', { webhook_id })).status).toBe(404);

  await outside.createContract();
  const own = await maker.createContract();
  await must(maker.post('/contract/todo', { contract_id: own, title: 'For my team only' }));
  const filed = await agent.createContract();
  await soon(async () => expect(await statesOf(peer, webhook_id)).toEqual(['delivered', 'delivered']));
  expect(office.requests.map(({ payload }) => payload.data.contract_id)).toEqual([own, filed]);

  await must(peer.patch('/brokerage/member', { email: maker.email, role: 'agent' }));
  const later = await maker.createContract({ address: '3 Later St' });
  await mailTo(peer, /brokerage's webhook .* is paused/);
  await soon(async () =>
    expect(await statesOf(peer, webhook_id)).toEqual(['waiting', 'delivered', 'delivered']),
  );
  expect(await webhooksOf(maker)).toEqual([]);
  expect(await webhooksOf(peer)).toMatchObject([{ paused_because: 'broker-left', owner: maker.email }]);
  await must(peer.patch('/webhooks', { webhook_id, paused: false }));
  await soon(() => expect(office.requests[2]?.payload.data.contract_id).toBe(later));
  expect(await webhooksOf(peer)).toMatchObject([{ state: 'active', owner: peer.email }]);
});

test('logging out everywhere pauses a webhook with a mail, and a token from before cannot resume it or add one', async () => {
  const [agent, receiver] = [await app.user('agent'), await startReceiver()];
  const [first, second] = [await receiver.subscribe(agent), await app.signIn(agent.email)];
  // The way for a Cognito pool, whose tokens outlive it.
  await must(agent.post('/api-keys/revoke-all'));
  expect((await mailTo(agent, /is paused/)).text).toContain('logged out everywhere');
  expect((await second.patch('/webhooks', { webhook_id: first, paused: false })).status).toBe(401);
  expect((await second.post('/webhooks', { url: receiver.url })).status).toBe(401);

  const owner = await app.signIn(agent.email);
  await must(owner.patch('/webhooks', { webhook_id: first, paused: false }));
  await callIdentity(`${app.url}/identity/`, 'GlobalSignOut', { AccessToken: owner.tokens.AccessToken });
  expect(await webhooksOf(await app.signIn(agent.email))).toMatchObject([{ paused_because: 'signed-out' }]);
});

test('a repeated request adds one webhook and never brings it back, a private address is refused, and old deliveries are deleted', async () => {
  const [agent, receiver] = [await app.user('agent'), await startReceiver()];
  const add = (url) => agent.post('/webhooks', { url }, { 'idempotency-key': 'one' });
  for (const url of [
    'http://localhost/',
    'ftp://127.0.0.1/',
    'https://user:password@crm.example.com/',
    'hooks',
  ])
    expect((await add(url)).body.fields, url).toEqual({ url: expect.stringMatching(/^The address must/) });
  const { webhook_id, secret } = await must(add(receiver.url));
  expect(await must(add(receiver.url))).toEqual({ webhook_id, secret });
  expect((await add(`${receiver.url}2`)).status).toBe(409);

  receiver.secret = secret;
  await agent.createContract();
  await soon(async () => expect(await statesOf(agent, webhook_id)).toEqual(['delivered']));
  const cleanUp = app.product.jobs.find(({ name }) => name === 'webhooks-clean-up');
  for (const [days, left] of [
    [29, 1],
    [2, 0],
  ]) {
    await sql`update webhook_deliveries set queued_at = queued_at - ${days} * interval '1 day'
      where webhook_id = ${webhook_id}`.execute(app.db);
    await cleanUp.run();
    expect(await statesOf(agent, webhook_id)).toHaveLength(left);
  }

  await must(agent.post('/webhooks/remove', { webhook_id }));
  expect((await add(receiver.url)).status).toBe(409);
});
