import { afterAll, beforeAll, expect, test } from 'vitest';
import { documentsOf } from '../testing/documents.ts';
import { startProduct } from '../testing/product.ts';

let server;
let agent;
let coordinator;
let broker;
beforeAll(async () => {
  server = await startProduct();
  [agent, coordinator, broker] = await Promise.all(
    ['agent', 'coordinator', 'broker'].map((name) => server.user(name)),
  );
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
});
afterAll(() => server.stop());

async function file(owner = agent) {
  const contract_id = await owner.createContract({ side: 'buyer' });
  const as = (user) => documentsOf(server, user, contract_id);
  const { document_id } = await as(owner).upload('signed offer');
  const read = () => owner.readContract(contract_id);
  return {
    contract_id,
    document_id,
    as,
    read,
    review: async (version?) =>
      (await broker.post('/contract/review', { contract_id, version: version ?? (await read()).version }))
        .status,
    reviewState: async () => (await read()).filing.review_state,
    withdraw: async (user, version = 1) => (await as(user).withdraw(document_id, version)).status,
    async setSteps(status, which = () => true) {
      const steps = (await read()).steps.filter(which).map(({ step_id }) => ({ step_id, status }));
      await owner.editContract(contract_id, { steps });
    },
  };
}

test('what a review covers is for a broker alone to withdraw, and that asks for a new review', async () => {
  const { contract_id, document_id, as, review, reviewState, withdraw } = await file();
  expect(await withdraw(broker)).toBe(403);
  expect(await review()).toBe(200);
  expect([await withdraw(coordinator), await withdraw(agent), await reviewState()]).toEqual([
    403,
    403,
    'current',
  ]);
  expect(await (await as(broker).download(document_id)).text()).toBe('signed offer');

  expect([await withdraw(broker), await reviewState()]).toEqual([200, 'outdated']);
  const { Items } = (await broker.get('/contract/history', { contract_id })).body;
  expect(Items.find(({ type }) => type === 'DocumentWithdrawn')).toMatchObject({
    actor: { email: broker.email },
    acting_for: null,
    sentence: expect.stringMatching(/^Withdrew version 1 .* The contract needs a new review\.$/),
  });
});

test('a version that came after the review can be taken back, and the reviewed one stays locked', async () => {
  const { document_id, as, review, withdraw } = await file();
  await review();
  await as(coordinator).upload("another client's offer", { document_id });
  expect((await as(agent).list()).Items[0].versions.map(({ locked }) => locked)).toEqual([true, false]);
  expect([await withdraw(coordinator, 1), await withdraw(coordinator, 2)]).toEqual([403, 200]);
});

const refile =
  (change) =>
  ({ contract_id, document_id }) =>
    agent.patch('/contract/document', { contract_id, document_id, ...change });

test.each([
  ['a new document', ({ as }) => as(agent).upload('addendum')],
  ['a new version', ({ as, document_id }) => as(agent).upload('second', { document_id })],
  [
    'a new name',
    ({ as, document_id }) => as(agent).upload('signed offer', { document_id, name: 'Final.pdf' }),
  ],
  ['another step', refile({ step_id: 'inspection' })],
  ['another audience', refile({ audience: 'everyone' })],
])('%s asks for a new review, which cannot be of the version before it', async (_, change) => {
  const deal = await file();
  await deal.review();
  const { version } = await deal.read();
  await change(deal);
  expect(await deal.reviewState()).toBe('outdated');
  const { Items } = (await broker.get('/brokerage/contracts', { review: 'outdated' })).body;
  expect(Items.map(({ contract_id }) => contract_id)).toContain(deal.contract_id);
  expect([await deal.review(version), await deal.review(), await deal.reviewState()]).toEqual([
    409,
    200,
    'current',
  ]);
});

test.each([
  ['every step', () => true],
  ['the closing alone', ({ role }) => role === 'closing'],
])('with %s completed, only a broker withdraws, even after that is taken back', async (_, which) => {
  const { setSteps, withdraw } = await file();
  await setSteps('Completed', which);
  expect(await withdraw(coordinator)).toBe(403);
  await setSteps('In-progress', which);
  expect([await withdraw(coordinator), await withdraw(broker)]).toEqual([403, 200]);
});

test('an agent without a brokerage withdraws from a closed contract', async () => {
  const alone = await server.user('alone');
  const { setSteps, withdraw, read } = await file(alone);
  await setSteps('Completed');
  expect([(await read()).contract_status, await withdraw(alone)]).toEqual(['Closed', 200]);
});
