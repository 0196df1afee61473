// Every route with every kind of API key, against the table in testing/keys-may.ts.
import { beforeAll, expect, test } from 'vitest';
import { useExamples } from './testing/examples.ts';
import { useKeys } from './testing/keys.ts';
import { KEYS_MAY, PUBLIC } from './testing/keys-may.ts';
import { useOffice } from './testing/office.ts';
import { textOf } from './testing/send.ts';
import { WHO_MAY } from './testing/who-may.ts';

const office = useOffice();
const { people } = office;
const { example } = useExamples(office);
const keysOf = useKeys(office);
const ROUTES = [...new Set(Object.keys(WHO_MAY).map((row) => row.split('?')[0]))];
/** Another key, a webhook's secret, a client's link, a feed's address or a download's token. */
const A_CREDENTIAL = /ccd_key_|whsec_|\/link\/\w{16}|\/calendar\/[\w-]{32}|token=/;
const forOffice = (route, request) =>
  route.startsWith('GET /reports')
    ? { ...request, query: { ...request.query, scope: 'brokerage' } }
    : request;
// Limits count reads too, and the receipts' secret is fetched by an upsert.
const stored = async () => ({ ...(await office.fingerprint()), limit_counters: 0, receipt_secret: 0 });

let deal;
beforeAll(async () => {
  deal = await office.newDeal();
});

test('the document says of each route what the table says', async () => {
  const { paths } = await office.must(undefined, 'GET /openapi.json');
  const admitting = (scheme, scopes) =>
    ROUTES.filter((route) => {
      const [method, path] = route.split(' ');
      const { security } = paths[`/api${path}`][method.toLowerCase()];
      return security.some((way) => scopes.includes(way[scheme]?.[0]));
    }).sort();
  for (const owner of ['personal', 'brokerage']) {
    expect(admitting(`${owner}Key`, ['read'])).toEqual(KEYS_MAY[`${owner}Read`].toSorted());
    expect(admitting(`${owner}Key`, ['read', 'write'])).toEqual(KEYS_MAY[`${owner}Write`].toSorted());
  }
});

test.each(ROUTES)('%s', async (route) => {
  const { store } = office.server.product.deps;
  const kinds = Object.keys(KEYS_MAY);
  const allowed = kinds.filter((kind) => PUBLIC.includes(route) || KEYS_MAY[kind].includes(route));
  const got = {};

  async function ask(kind, request, keys) {
    const sent = kind.startsWith('brokerage') ? forOffice(route, request) : request;
    const reply = await office.send(route, { ...sent, by: keys[kind] });
    got[kind] = reply.status < 300 && !reply.json?.refused?.length ? 'may' : reply.status;
    if (!PUBLIC.includes(route)) expect(textOf(reply), kind).not.toMatch(A_CREDENTIAL);
  }

  // The personal keys are those of the example's sender, so only the key can be the cause of a refusal.
  const first = await example(route, deal);
  const keys = await keysOf(first.by ?? people.agent);
  const isRead = allowed.includes('personalRead') && !PUBLIC.includes(route);
  const idle = kinds.filter((kind) => isRead || !allowed.includes(kind));
  const before = await stored();
  for (const kind of idle) await ask(kind, first, keys);
  expect(await stored(), 'a read, or a refused write, changes nothing').toEqual(before);

  for (const [index, kind] of kinds.filter((each) => !idle.includes(each)).entries()) {
    const request = index === 0 ? first : await example(route, deal);
    const [own, head] = [await keysOf(request.by ?? people.agent), await store.head()];
    await ask(kind, request, own);
    if (PUBLIC.includes(route)) continue;
    const actors = (await store.readAll(head, 1000)).events.map(({ actor }) => actor);
    const named = actors.filter((actor) => actor.kind === 'user').map(({ key }) => key?.name);
    expect(new Set(named), 'the log names the key').toEqual(new Set([kind]));
  }

  const expected = (kind) => (allowed.includes(kind) ? 'may' : kind === 'revoked' ? 401 : 403);
  expect(got).toEqual(Object.fromEntries(kinds.map((kind) => [kind, expected(kind)])));
});

test("a brokerage's key reaches nothing that is only its maker's", async () => {
  const maker = await office.newUser('maker');
  const unfiled = await maker.createContract({ address: '5 Private Way' });
  await office.must(maker, 'POST /brokerage', { body: { name: 'Third Realty' } });
  await office.must(people.broker, 'POST /brokerage/invite', { body: { email: maker.email } });
  const { brokerageWrite: by, personalRead } = await keysOf(maker, maker);
  const query = { contract_id: unfiled };
  expect((await office.send('GET /contract', { by: personalRead, query })).text).toMatch('Private Way');

  for (const route of KEYS_MAY.brokerageWrite.filter((each) => !each.includes('/seal'))) {
    const request = await example(route, deal);
    const part = ['query', 'body'].find((each) => request[each]?.contract_id);
    if (part) request[part] = { ...request[part], contract_id: unfiled };
    const reply = await office.send(route, { ...request, by });
    expect(textOf(reply), route).not.toMatch(/Private Way|Sample Realty/);
    expect(reply.status, route).toBe(/ \/(?:contract|reports)/.test(route) ? 403 : 200);
  }
});
