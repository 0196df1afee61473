import { generateKeyPairSync, sign } from 'node:crypto';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { apiClient, SAMPLE_CONTRACT } from '../testing/client.ts';
import { startProduct } from '../testing/product.ts';

const PARTIES = ['buyer', 'co_buyer', 'seller', 'co_seller', 'loan_officer', 'title_company'];
const OTHERS = ['agent', 'creator', 'coordinator', 'other_side', 'txn_coordinator', 'stranger'];

let server;
const people = {};
beforeAll(async () => {
  server = await startProduct();
  for (const who of [...PARTIES, ...OTHERS]) people[who] = await server.user(who);
  people.nobody = server.anonymous;
  await setTeam(['creator', 'coordinator', 'other_side']);
});
afterAll(() => server.stop());

const setTeam = (members) =>
  people.agent.patch('/sub-users', {
    subscription_users: members.map((who) => people[who].email),
    sides: { [people.other_side.email]: 'seller' },
  });

async function buyerSideContract() {
  const cards = Object.fromEntries(
    [...PARTIES, 'txn_coordinator'].map((who) => [`${who}_email`, people[who].email.toUpperCase()]),
  );
  const id = await people.creator.createContract({
    ...cards,
    agent_email: people.agent.email,
    side: 'buyer',
  });
  await people.agent.editContract(id, { steps: [{ step: 2, comments: 'Shared', internal_note: 'Secret' }] });
  return id;
}

/** The status, and for a list whether it holds the contract. */
const holds =
  (id) =>
  ({ status, body }) =>
    status === 200 ? body.Items.some((item) => item.contract_id === id) : status;
const statusOf = ({ status }) => status;

const ROUTES = {
  read: (user, id) => user.get('/contract', { contract_id: id }).then(statusOf),
  notes: (user, id) =>
    user.get('/contract', { contract_id: id }).then(({ body }) => JSON.stringify(body).includes('Secret')),
  past: (user, id) => user.get('/contract', { contract_id: id, version: 1 }).then(statusOf),
  history: (user, id) => user.get('/contract/history', { contract_id: id }).then(statusOf),
  list: (user, id) =>
    user.get('/contracts', { role: 'agent_email', email: people.agent.email }).then(holds(id)),
  tasks: (user, id) => user.get('/tasks', { limit: 1000 }).then(holds(id)),
  create: (user) =>
    user
      .post('/contract', { ...SAMPLE_CONTRACT, agent_email: people.agent.email, side: 'buyer' })
      .then(statusOf),
  edit: (user, id) =>
    user
      .patch('/contract', { contract_id: id, city: 'Mesa', updatedBy: people.agent.email, role: 'Agent' })
      .then(statusOf),
  archive: (user, id) =>
    user.patch('/contract/archive', { contract_id: id, updatedBy: people.agent.email }).then(statusOf),
};

const TEAM = {
  read: 200,
  notes: true,
  past: 200,
  history: 200,
  list: true,
  tasks: true,
  create: 201,
  edit: 200,
  archive: 200,
};
const STRANGER = {
  read: 403,
  notes: false,
  past: 403,
  history: 403,
  list: 403,
  tasks: false,
  create: 403,
  edit: 403,
  archive: 403,
};

test.each([
  ['agent', TEAM],
  ['creator', TEAM],
  ['coordinator', { ...TEAM, archive: 403 }],
  ...PARTIES.map((who) => [who, { ...STRANGER, read: 200 }]),
  ['other_side', { ...STRANGER, list: false }],
  ['txn_coordinator', STRANGER],
  ['stranger', STRANGER],
  ['nobody', { ...Object.fromEntries(Object.keys(ROUTES).map((route) => [route, 401])), notes: false }],
])('what %s may do', async (who, expected) => {
  const id = await buyerSideContract();
  const results = {};
  for (const [route, call] of Object.entries(ROUTES)) results[route] = await call(people[who], id);
  expect(results).toEqual(expected);
  const history = await people.agent.get('/contract/history', { contract_id: id });
  expect(history.body.Items).toHaveLength(3 + (expected.edit === 200) + (expected.archive === 200));
});

test("each party finds the contract in the list of their own role, and cannot ask for another's", async () => {
  const id = await buyerSideContract();
  const found = (who, role, owner = who) =>
    people[who].get('/contracts', { role, email: people[owner].email }).then(holds(id));
  for (const who of PARTIES) expect(await found(who, `${who.replace('co_', '')}_email`), who).toBe(true);
  expect(await found('buyer', 'seller_email')).toBe(false);
  expect(await found('seller', 'buyer_email', 'buyer')).toBe(403);
  expect(await found('agent', 'buyer_email', 'buyer')).toBe(403);
});

test('the log names the verified caller, whatever the body says', async () => {
  const forged = { createdBy: 'x@example.com', updatedBy: 'x@example.com', email: 'x@example.com' };
  const id = await people.creator.createContract({ ...forged, agent_email: people.agent.email });
  await people.agent.editContract(id, { ...forged, agent_email: 'x@example.com', city: 'Mesa' });
  expect(await people.agent.readContract(id)).toMatchObject({
    agent_email: people.agent.email,
    createdBy: people.creator.email,
    updatedBy: people.agent.email,
  });
  expect(await server.product.parts.contracts.events(id)).toMatchObject([
    { actor: { email: people.creator.email }, actingFor: people.agent.email },
    { actor: { email: people.agent.email }, actingFor: null },
  ]);
});

test('forged tokens get nowhere, and a bare one is as good as a bearer one', async () => {
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const [header, payload, signature] = people.stranger.tokens.IdToken.split('.');
  const asAgent = encode({
    ...JSON.parse(Buffer.from(payload, 'base64url').toString()),
    email: people.agent.email,
  });
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const forgeries = [
    `${header}.${asAgent}.${signature}`,
    `${encode({ alg: 'none' })}.${asAgent}.`,
    `${header}.${asAgent}.${sign('sha256', Buffer.from(`${header}.${asAgent}`), privateKey).toString('base64url')}`,
    people.agent.tokens.AccessToken,
    people.agent.tokens.RefreshToken,
  ];
  for (const token of forgeries)
    expect((await apiClient(server.url, token).get('/contracts')).status).toBe(401);
  expect(
    (
      await server.anonymous.call('GET', '/contracts', undefined, {
        authorization: people.agent.tokens.IdToken,
      })
    ).status,
  ).toBe(200);
});

test('a corrected address, or removal from the team, ends access at once', async () => {
  const id = await buyerSideContract();
  await people.agent.editContract(id, { buyer_email: 'right-one@example.com' });
  expect(await ROUTES.read(people.buyer, id)).toBe(403);
  expect(await people.buyer.get('/contracts', { role: 'buyer_email' }).then(holds(id))).toBe(false);

  await setTeam(['coordinator']);
  for (const [route, call] of Object.entries(ROUTES))
    expect(await call(people.creator, id), route).toBe(STRANGER[route]);
});
