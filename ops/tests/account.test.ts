import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { apiClient } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

const NEW = { name: 'Sam Renamed', phone: '+16025550199' };

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

/** Changes name and phone at the provider, and gives the same user on a device with a newer token. */
async function rename(user, { name, phone }) {
  await callIdentity(`${server.url}/identity/`, 'UpdateUserAttributes', {
    AccessToken: user.tokens.AccessToken,
    UserAttributes: [
      { Name: 'name', Value: name },
      { Name: 'phone_number', Value: phone },
    ],
  });
  const renewed = await server.signIn(user.email);
  expect((await renewed.get('/account')).body).toEqual({ email: user.email, name, phone });
  return renewed;
}

async function eventTypes({ email }) {
  return (await server.product.deps.accounts.events(accountIdOf(email))).map(({ type }) => type);
}

test("a new name and phone show on the agent's card of every contract, whose version stays", async () => {
  const [agent, buyer] = [await server.user('agent'), await server.user('buyer')];
  const create = () => agent.createContract({ buyer_email: buyer.email });
  const ids = [await create(), await create()];
  await rename(agent, NEW);
  for (const id of ids)
    expect(await buyer.readContract(id)).toMatchObject({
      agent_name: NEW.name,
      agent_phone: NEW.phone,
      version: 1,
    });
});

test('an older token does not put the old name back, on this server or on another', async () => {
  const agent = await server.user('agent');
  const id = await agent.createContract();
  await rename(agent, NEW);
  const other = await startProduct({ env: server.env, only: 'api' });
  onTestFinished(other.stop);

  for (const { url } of [server, other])
    expect((await apiClient(url, agent.tokens.IdToken).readContract(id)).agent_name).toBe(NEW.name);
  expect(await eventTypes(agent)).toEqual(['AccountOpened', 'ProfileUpdated']);
});

test('a name can be changed back, and logging in again records nothing', async () => {
  const user = await server.user('user');
  const { body: first } = await user.get('/account');
  await rename(await rename(user, NEW), first);
  await (await server.signIn(user.email)).get('/account');
  expect(await eventTypes(user)).toEqual(['AccountOpened', 'ProfileUpdated', 'ProfileUpdated']);
});

test("a coordinator's card fills from their account, even on a device with an older token", async () => {
  const [agent, coordinator] = [await server.user('agent'), await server.user('coordinator')];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  await rename(coordinator, NEW);
  expect(
    await agent.readContract(await coordinator.createContract({ agent_email: agent.email })),
  ).toMatchObject({
    agent_name: 'Sam Sample',
    txn_coordinator_email: coordinator.email,
    txn_coordinator_name: NEW.name,
    txn_coordinator_phone: NEW.phone,
  });
});
