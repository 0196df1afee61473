import { expect, onTestFinished, test } from 'vitest';
import { startCognitoLocal } from '#command-api/identity/testing/cognito-local.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { systemClock } from '#event-store/clock.ts';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { apiClient } from '../testing/client.ts';
import { createTestDatabase } from '../testing/database.ts';
import { PASSWORD, startProduct } from '../testing/product.ts';

/** All that someone would miss if it were lost. */
async function belongings(agent, coordinator) {
  const replies = [
    await agent.get('/account'),
    await agent.get('/contracts'),
    await agent.get('/sub-users'),
    await agent.get('/subscriptions/access'),
    await coordinator.get('/sub-users/realtors'),
    await coordinator.get('/contracts', { email: agent.email }),
  ];
  expect(replies.map(({ status }) => status)).toEqual(replies.map(() => 200));
  return replies.map(({ body }) => body);
}

test('people keep their contracts, team and trial when the office switches to Cognito, and back', async () => {
  const [pool, database] = [await startCognitoLocal(), await createTestDatabase()];
  const stripe = await openStripeAccount({ clock: systemClock });
  const env = { ...stripe.env, DATABASE_URL: database.url };
  let server = await startProduct({ env });
  onTestFinished(async () => {
    await server.stop();
    await Promise.all([pool.stop(), stripe.stop(), database.drop()]);
  });
  const stores = { ...env, EVENTSTORE_URL: server.env.EVENTSTORE_URL };
  async function restart(settings) {
    await server.stop();
    server = await startProduct({ env: { ...stores, ...settings } });
  }

  const [agent, coordinator] = [await server.user('agent'), await server.user('coordinator')];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  await coordinator.createContract({ agent_email: agent.email });
  const before = await belongings(agent, coordinator);
  expect(before).toMatchObject([
    { name: 'Sam Sample' },
    { Items: [{}] },
    {},
    { state: 'trial' },
    {},
    { Items: [{}] },
  ]);
  const logInBoth = async () => [await server.signIn(agent.email), await server.signIn(coordinator.email)];

  await restart(pool.env);
  const { endpoint, clientId: ClientId } = pool.settings;
  const config = await server.anonymous.get('/config');
  expect(config.body.identity).toEqual({ ...pool.settings, endpoint: `${endpoint}/`, isPool: true });
  expect(config.headers.get('content-security-policy')).toMatch(new RegExp(`connect-src [^;]*${endpoint}`));
  await expect(callIdentity(`${server.url}/identity/`, 'InitiateAuth', {})).rejects.toMatchObject({
    status: 404,
  });
  expect((await apiClient(server.url, agent.tokens.IdToken).get('/contracts')).status).toBe(401);

  for (const { email: Username } of [agent, coordinator]) {
    const UserAttributes = [{ Name: 'email', Value: Username }];
    await callIdentity(endpoint, 'SignUp', { ClientId, Username, Password: PASSWORD, UserAttributes });
    await callIdentity(endpoint, 'ConfirmSignUp', {
      ClientId,
      Username,
      ConfirmationCode: await pool.codeFor(Username),
    });
    expect((await (await server.signIn(Username)).get('/contracts')).status, 'until verified').toBe(401);
    await pool.markVerified(Username);
  }
  expect(await belongings(...(await logInBoth()))).toEqual(before);

  await restart({});
  expect(await belongings(...(await logInBoth()))).toEqual(before);
});
