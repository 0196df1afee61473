import { enrol } from '#command-api/identity/testing/authenticator.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { A_KEY, TWO_ROOFS } from '#ops/demo/logos.ts';
import { must } from './requests.ts';

export async function formTeam({ app, people }) {
  await callIdentity(`${app.url}/identity/`, 'UpdateUserAttributes', {
    AccessToken: people.agent.tokens.AccessToken,
    UserAttributes: [{ Name: 'phone_number', Value: '+16025550101' }],
  });
  const { email } = people.coordinator;
  const agent_email = people.agent.email;
  const invite = (agent) => must(people.coordinator, 'POST /sub-users/invite', { agent_email: agent.email });
  for (const agent of [people.broker, people.colleague, people.agent]) await invite(agent);
  await must(people.coordinator, 'POST /sub-users/withdraw', { agent_email: people.broker.email });
  await must(people.colleague, 'POST /sub-users/decline', { email });
  await must(people.agent, 'POST /sub-users/accept', { email });
  await must(people.agent, 'PATCH /account/letterhead', { company: 'Made-up Homes', logo: A_KEY });
  await must(people.coordinator, 'POST /sub-users/leave', { agent_email, block: true });
  await must(people.coordinator, 'POST /sub-users/unblock', { agent_email });
  await must(people.agent, 'PATCH /sub-users', { subscription_users: [email, 'former@example.com'] });
  await must(people.agent, 'PATCH /sub-users', { subscription_users: [email], sides: { [email]: 'buyer' } });
}

/** Gives the id of the plan that stays. */
export async function savePlans({ people: { agent } }) {
  const save = (name, more?) => must(agent, 'POST /plan', { name, steps: DEFAULT_PLAN.steps, ...more });
  await must(agent, 'PATCH /plan/retire', await save('Made-up plan, retired'));
  return (await save('Made-up office plan', await save('Made-up draft'))).plan_id;
}

export async function foundBrokerage(
  { app, people: { agent, broker, colleague, subscriber } },
  contract_ids,
) {
  const { brokerage_id } = await must(broker, 'POST /brokerage', { name: 'Sample Realty' });
  await must(broker, 'PATCH /brokerage', { name: 'Made-up Realty' });
  await must(broker, 'PATCH /brokerage/logo', { logo: TWO_ROOFS });
  // The broker ends without a second factor, so that their password opens the backup.
  await enrol(`${app.url}/identity/`, broker.tokens, app.product.deps.clock());
  for (const required of [true, false]) await must(broker, 'PUT /brokerage/second-factor', { required });
  await callIdentity(`${app.url}/identity/`, 'SetUserMFAPreference', {
    AccessToken: broker.tokens.AccessToken,
    SoftwareTokenMfaSettings: { Enabled: false },
  });
  for (const { email } of [agent, colleague, subscriber, { email: 'declined@example.com' }])
    await must(broker, 'POST /brokerage/invite', { email });
  await must(agent, 'POST /brokerage/join', { brokerage_id, contract_ids });
  for (const member of [colleague, subscriber]) await must(member, 'POST /brokerage/join', { brokerage_id });
  await must(broker, 'PATCH /brokerage/member', { email: colleague.email, role: 'broker' });
  for (const email of [subscriber.email, 'declined@example.com'])
    await must(broker, 'POST /brokerage/leave', { brokerage_id, email });
  await must(broker, 'GET /brokerage/export?from=2020-01-01');
  for (const brokerage of [false, true]) {
    const { key_id } = await must(broker, 'POST /api-keys', {
      name: 'Made-up CRM',
      scope: 'read',
      brokerage,
    });
    await must(broker, 'POST /api-keys/revoke', { key_id });
  }
}

export async function sealRecords({ people: { broker, subscriber } }) {
  await must(broker, 'POST /brokerage/seal');
  for (const enabled of [true, false]) await must(subscriber, 'PUT /account/daily-seal', { enabled });
}

/** They choose a type that never comes again, so nothing is sent. */
export async function addWebhooks({ people: { broker } }) {
  const webhook = { url: 'https://crm.example/hooks', types: ['ContractImported'] };
  const { webhook_id } = await must(broker, 'POST /webhooks', webhook);
  await must(broker, 'POST /webhooks/remove', { webhook_id });
  const kept = await must(broker, 'POST /webhooks', { ...webhook, brokerage: true });
  await must(broker, 'PATCH /webhooks', { webhook_id: kept.webhook_id, paused: true });
}
