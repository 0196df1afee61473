import { afterAll, beforeAll, expect, test } from 'vitest';
import { enrol } from '#command-api/identity/testing/authenticator.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { apiClient } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

let app;
beforeAll(async () => {
  app = await startProduct();
});
afterAll(() => app.stop());

const protect = (user) => enrol(`${app.url}/identity/`, user.tokens);
const switchOff = ({ tokens: { AccessToken } }) =>
  callIdentity(`${app.url}/identity/`, 'SetUserMFAPreference', {
    AccessToken,
    SoftwareTokenMfaSettings: { Enabled: false },
  });
const setRule = (by, required) => by.put('/brokerage/second-factor', { required });
const statusesOf = (...clients) =>
  Promise.all(clients.map(async (client) => (await client.get('/contracts')).status));

/** A broker and an agent, with a coordinator who works for the agent and one who was only added. */
async function openOffice() {
  const [broker, agent, coordinator, added] = await Promise.all(
    ['broker', 'agent', 'coordinator', 'added'].map((who) => app.user(who)),
  );
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  await agent.patch('/sub-users', { subscription_users: [coordinator.email, added.email] });
  await coordinator.post('/sub-users/start', { agent_email: agent.email });
  return { brokerage_id, broker, agent, coordinator, added };
}

test('a rule shuts out members, their coordinators and their keys until each has a second factor, but no client', async () => {
  const { broker, agent, coordinator, added } = await openOffice();
  const buyer = await app.user('buyer');
  const contract_id = await agent.createContract({ buyer_email: buyer.email });
  const key = apiClient(app.url, (await agent.post('/api-keys', { name: 'CRM', scope: 'read' })).body.key);

  expect(await setRule(broker, true)).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining('your own') },
  });
  await protect(broker);
  expect((await setRule(agent, true)).status).toBe(403);
  expect(await statusesOf(agent, key, coordinator, added)).toEqual([200, 200, 200, 200]);
  expect((await setRule(broker, true)).status).toBe(200);

  expect(await statusesOf(broker, agent, key, coordinator, added)).toEqual([200, 403, 403, 403, 200]);
  expect((await agent.patch('/contract', { contract_id, city: 'Mesa' })).body).toEqual({
    error: 'Sample Realty requires a second factor. Log in, and set up an authenticator app.',
    code: 'second_factor_required',
  });
  expect((await buyer.readContract(contract_id)).city).toBe('Phoenix');
  expect((await broker.get('/brokerage/second-factor')).body).toEqual({
    available: true,
    required: true,
    members: [
      { email: broker.email, second_factor: true },
      { email: agent.email, second_factor: false },
    ],
    coordinators: [{ email: coordinator.email, second_factor: false }],
  });
  const subject = /Set up a second factor/;
  expect((await waitForMail(app.mailFolder, coordinator.email, { subject })).text).toContain(agent.email);
  await waitForMail(app.mailFolder, agent.email, { subject });
  const told = (await readMail(app.mailFolder)).filter((mail) => subject.test(mail.subject));
  expect(told.map(({ to }) => to).sort()).toEqual([agent.email, coordinator.email]);

  const stolen = await app.signIn(agent.email);
  await protect(agent);
  await protect(coordinator);
  expect(await statusesOf(agent, key, coordinator, stolen)).toEqual([200, 200, 200, 401]);
  for (const user of [broker, agent, coordinator])
    await expect(switchOff(user)).rejects.toThrow('Sample Realty requires');

  await setRule(broker, false);
  await switchOff(agent);
  expect(await statusesOf(agent, added)).toEqual([200, 200]);
});

test("someone who was added to a team unasked keeps their own work, and loses only that agent's files", async () => {
  const { broker, agent, added } = await openOffice();
  const contract_id = await agent.createContract({
    address: '7 Guarded Way',
    buyer_email: 'guarded@example.com',
  });
  await agent.post('/contract/todo', { contract_id, title: 'Guarded errand' });
  const own = await added.createContract();
  const { paths } = (await app.anonymous.get('/openapi.json')).body;
  const values = {
    contract_id,
    q: 'guarded',
    role: 'team',
    whose: 'all',
    from: '2027-03-01',
    to: '2027-03-31',
  };

  /** Every read, asked of the agent and of nobody in particular. */
  async function routesThatShowIt() {
    const showing = new Set();
    for (const [path, { get }] of Object.entries(paths)) {
      if (!get || /live|\{/.test(path)) continue;
      for (const given of [values, { ...values, role: undefined, email: agent.email, agent: agent.email }]) {
        const query = (get.parameters ?? []).flatMap(({ name }) =>
          given[name] ? [[name, given[name]]] : [],
        );
        const { body } = await added.get(path.replace(/^\/api/, ''), query);
        if (/guarded/i.test(JSON.stringify(body))) showing.add(path);
      }
    }
    return [...showing];
  }

  const before = await routesThatShowIt();
  expect(before.length).toBeGreaterThan(10);
  await protect(broker);
  await setRule(broker, true);
  expect(await routesThatShowIt()).toEqual([]);
  expect((await added.patch('/contract', { contract_id, city: 'Mesa' })).body.code).toBe(
    'second_factor_required',
  );
  await added.editContract(own, { city: 'Mesa' });

  await protect(added);
  expect(await routesThatShowIt()).toEqual(before);
});

test('someone who lacks it can leave, and can call no other route', async () => {
  const { brokerage_id, broker, agent, coordinator, added } = await openOffice();
  await broker.patch('/brokerage/member', { email: agent.email, role: 'broker' });
  await protect(broker);
  await setRule(broker, true);

  const { paths } = (await app.anonymous.get('/openapi.json')).body;
  const open = [];
  for (const [path, methods] of Object.entries(paths))
    for (const [method, { security }] of Object.entries(methods)) {
      if (security?.length === 0) continue;
      const { body } = await agent.call(method.toUpperCase(), path.replace(/^\/api/, ''));
      if (body.code !== 'second_factor_required') open.push(`${method} ${path.replace(/^\/api/, '')}`);
    }
  expect(open.sort()).toEqual([
    'get /account/second-factor',
    'post /brokerage/leave',
    'post /sub-users/leave',
  ]);

  expect((await agent.post('/brokerage/leave', { brokerage_id, email: broker.email })).status).toBe(403);
  expect((await added.get('/account/second-factor')).body.required_by).toEqual([
    { brokerage_id, name: 'Sample Realty', agent_email: agent.email, met: false, can_leave: true },
  ]);
  await added.post('/sub-users/leave', { agent_email: agent.email, block: true });
  expect(await statusesOf(added, coordinator)).toEqual([200, 403]);
  await agent.post('/brokerage/leave', { brokerage_id });
  expect(await statusesOf(agent, coordinator)).toEqual([200, 200]);
});

test('leaving, or being removed, does not open the files: the rule holds until the last open one is reassigned', async () => {
  const { brokerage_id, broker, agent, coordinator } = await openOffice();
  const contract_id = await agent.createContract();
  await protect(broker);
  await setRule(broker, true);
  expect((await agent.get('/account/second-factor')).body.required_by).toMatchObject([{ can_leave: false }]);
  expect((await agent.post('/brokerage/leave', { brokerage_id })).status).toBe(200);
  expect(await statusesOf(agent, coordinator)).toEqual([403, 403]);
  await broker.post('/contract/reassign', { contract_id, agent_email: broker.email });
  expect(await statusesOf(agent, coordinator)).toEqual([200, 200]);
});

test('a new password is mailed with what is left to check, and logging out everywhere also ends the calendar address', async () => {
  const { agent, coordinator, added } = await openOffice();
  const { AccessToken } = agent.tokens;
  const addressOf = async (user) => (await user.get('/calendar')).body;
  const before = await addressOf(agent);
  const passwords = { PreviousPassword: agent.password, ProposedPassword: 'Made-up-passw0rd-2' };
  await callIdentity(`${app.url}/identity/`, 'ChangePassword', { AccessToken, ...passwords });
  const { text } = await waitForMail(app.mailFolder, agent.email, { subject: /new password/ });
  for (const { email } of [coordinator, added]) expect(text).toContain(email);
  expect(await addressOf(agent)).toEqual(before);
  await callIdentity(`${app.url}/identity/`, 'GlobalSignOut', { AccessToken });
  expect(await addressOf(await app.signIn(agent.email, passwords.ProposedPassword))).not.toEqual(before);
});
