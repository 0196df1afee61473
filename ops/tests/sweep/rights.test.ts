// Every route as every kind of user, against the table in testing/who-may.ts.
import { generateKeyPairSync, sign } from 'node:crypto';
import { beforeAll, expect, test } from 'vitest';
import { apiClient } from '../../testing/client.ts';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';
import { textOf } from './testing/send.ts';
import { CLIENTS, EDIT, EVERYONE, INTERNAL, VIEW, WHO_MAY } from './testing/who-may.ts';

const office = useOffice();
const { people } = office;
const { example } = useExamples(office);

/** The deal's street, or in a report its price. */
const THE_DEAL = /Larkspur|731219(?![\w-])/;

/** What no reply of any route may hold, unless it goes to one of these. */
const SECRETS = [
  [THE_DEAL, VIEW],
  [/For our side/, [...INTERNAL, ...CLIENTS]],
  [/For the team/, INTERNAL],
  [/For editors/, EDIT],
];

/** These take a `role` and an `updatedBy`, which must grant nothing. */
const CLAIMS_A_ROLE = ['PATCH /contract', 'PATCH /contract/archive'];

let deal;
beforeAll(async () => {
  deal = await office.newDeal({ address: '9 Larkspur Ln', sale_price: 731_219 });
  const { version, steps } = await office.read(deal);
  Object.assign(steps[2], { title: 'For the team: a step', audience: 'team', document: 'required' });
  Object.assign(steps[3], { title: 'For our side: a step', audience: 'our-side' });
  await office.must(people.agent, 'PUT /contract/steps', { body: { contract_id: deal, version, steps } });
  await people.agent.editContract(deal, { steps: [{ step: 2, internal_note: 'For the team: a note' }] });
  for (const route of ['POST /contract/todo', 'POST /contract/note', 'POST /contract/appointment'])
    await office.send(route, await example(route, deal));
  await office.upload(deal, { name: 'For the team.txt' });
  await office.upload(deal, { name: 'For our side.txt', audience: 'our-side' });
});

test('the table has every route', () => {
  const inTable = new Set(Object.keys(WHO_MAY).map((row) => row.split('?')[0]));
  expect([...inTable].sort()).toEqual(Object.keys(office.routes).sort());
});

test('what is kept from some is shown to all who may see it', async () => {
  for (const who of VIEW) {
    for (const route of ['GET /contract', 'GET /contract/documents']) {
      const { text } = await office.send(route, { by: people[who], query: { contract_id: deal } });
      for (const [secret, readers] of SECRETS.slice(1, 3))
        expect(secret.test(text), `${secret} by ${route} as ${who}`).toBe(readers.includes(who));
    }
  }
});

test.each([
  ['team', INTERNAL],
  ['our-side', [...INTERNAL, ...CLIENTS]],
])('a document for %s can be downloaded by its audience alone', async (audience, readers) => {
  const query = { contract_id: deal, document_id: await office.upload(deal, { audience }) };
  for (const who of EVERYONE) {
    const { status } = await office.send('GET /contract/document', { by: people[who], query });
    expect(status === 200, who).toBe(readers.includes(who));
  }
});

test.each(Object.entries(WHO_MAY))('%s', async (name, row) => {
  const [route, search] = name.split('?');
  const {
    may,
    finds,
    but = {},
    refusal = 403,
    statusOf,
    ownToken,
    owner,
    idle,
    repeatable,
  } = row.may ? row : { may: row };
  const asked = [...new URLSearchParams(search)].map(([key, value]) => [key, people[value]?.email ?? value]);
  const got = {};
  const leaks = [];

  async function ask(who, prepared) {
    const by = who === 'owner' ? prepared.by : people[who];
    const request = { ...prepared, by, query: { ...prepared.query, ...Object.fromEntries(asked) } };
    const tokenIn = prepared.path ? 'path' : 'query';
    if (ownToken) request[tokenIn] = by ? (await example(route, deal, by))[tokenIn] : { token: 'guessed' };
    if (CLAIMS_A_ROLE.includes(route))
      request.body = { ...request.body, role: 'Agent', updatedBy: people.agent.email };
    const reply = await office.send(route, request);
    const text = textOf(reply);
    got[who] = statusOf?.(reply) || reply.status;
    if (may.includes(who) && got[who] < 300) got[who] = finds && THE_DEAL.test(text) ? 'finds it' : 'may';
    for (const [secret, readers] of SECRETS)
      if (secret.test(text) && !readers.includes(who)) leaks.push(`${who} was shown ${secret}`);
  }

  const request = await example(route, deal);
  if (route.startsWith('GET') && !owner) await Promise.all(EVERYONE.map((who) => ask(who, request)));
  else {
    const before = await office.fingerprint();
    await Promise.all(EVERYONE.filter((who) => !may.includes(who)).map((who) => ask(who, request)));
    expect(await office.fingerprint(), 'a refused write changes nothing').toEqual(before);

    const [first, ...others] = owner ? ['owner'] : may;
    await ask(first, request);
    // Had the request nothing to change, the check above would prove nothing.
    if (!idle) expect(await office.fingerprint(), `${first} got ${got[first]}`).not.toEqual(before);
    for (const who of others) await ask(who, repeatable ? request : await example(route, deal));
  }

  function expected(who) {
    if (may.includes(who)) return finds?.includes(who) ? 'finds it' : 'may';
    return but[who] ?? (who === 'nobody' ? 401 : refusal);
  }
  const table = Object.fromEntries(EVERYONE.map((who) => [who, expected(who)]));
  expect(got).toEqual({ ...table, ...(owner && { owner: 200 }) });
  expect(leaks).toEqual([]);
});

test('the log names the verified caller, whatever the body says', async () => {
  const forged = { createdBy: 'x@example.com', updatedBy: 'x@example.com', email: 'x@example.com' };
  const id = await people.creator.createContract({ ...forged, agent_email: people.agent.email });
  await people.agent.editContract(id, { ...forged, city: 'Mesa' });
  expect(await people.agent.readContract(id)).toMatchObject({
    agent_email: people.agent.email,
    createdBy: people.creator.email,
    updatedBy: people.agent.email,
  });
  const events = await office.server.product.deps.contracts.events(id);
  expect([events[0], events.at(-1)]).toMatchObject([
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
    expect((await apiClient(office.server.url, token).get('/contracts')).status).toBe(401);
  expect(
    (
      await office.server.anonymous.call('GET', '/contracts', undefined, {
        authorization: people.agent.tokens.IdToken,
      })
    ).status,
  ).toBe(200);
});

test('a corrected address, or removal from the team, ends access at once', async () => {
  const id = await office.newDeal();
  const listed = async (who, path, query) =>
    (await people[who].get(path, { limit: 1000, ...query })).body.Items.some(
      (item) => item.contract_id === id,
    );
  const statusOf = async (who, route) =>
    (
      await office.send(route, {
        by: people[who],
        [route.startsWith('GET') ? 'query' : 'body']: { contract_id: id },
      })
    ).status;

  await people.agent.editContract(id, { buyer_email: 'right-one@example.com' });
  expect(await statusOf('buyer', 'GET /contract')).toBe(403);
  expect(await listed('buyer', '/contracts', { role: 'buyer_email' })).toBe(false);

  // Having created it leaves no right behind.
  await office.setTeam(['coordinator', 'sellerSideCoordinator']);
  for (const route of [
    'GET /contract',
    'GET /contract/history',
    'PATCH /contract',
    'PATCH /contract/archive',
  ])
    expect(await statusOf('creator', route), route).toBe(403);
  expect(await listed('creator', '/tasks')).toBe(false);
  await office.setTeam(['creator', 'coordinator', 'sellerSideCoordinator']);
});
