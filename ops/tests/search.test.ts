import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../testing/product.ts';

const SHORT = '12 W Oak Ave';
const LONG = '40 Northeast Fifth Street #7-C';

let server;
let agent;
beforeAll(async () => {
  server = await startProduct();
  agent = await server.user('agent', { name: 'Dana Quiñones' });
  await agent.createContract({ address: SHORT, apartment: '4B', buyer_name: 'Pat O’Neil' });
  await agent.createContract({ address: LONG, city: 'St. Johns', buyer_name: "Lee D'Arcy-Jones" });
});
afterAll(() => server.stop());

const found = async (user, q, path = '/search') =>
  (await user.get(path, { q })).body.Items.map(({ address }) => address).sort();

test.each([
  ['Oak Avenue', [SHORT]],
  ['12 West Oak Aven', [SHORT]],
  ['W. Oak Ave.', [SHORT]],
  ['#4B', [SHORT]],
  ['Oak Ave#4b', [SHORT]],
  ['oak apt. 4B, Phoenix, Arizona', [SHORT]],
  ["O'Neil", [SHORT]],
  ['oneil', [SHORT]],
  ['D’Arcy–Jones', [LONG]],
  ['40 N.E. 5th St Unit 7C', [LONG]],
  ['Saint Johns', [LONG]],
  ['dana quinones', [SHORT, LONG]],
  ['Dana Oak', [SHORT]],
  ['East Oak', []],
  ['Oak Drive', []],
  ['#4C Oak', []],
  ['#', []],
])('%s finds %j, in the search and in a list', async (q, addresses) => {
  expect(await found(agent, q)).toEqual(addresses);
  expect(await found(agent, q, '/contracts')).toEqual(addresses);
});

test("an agent's name finds only what the caller may see, and is shown as the match", async () => {
  const [coordinator, stranger] = await Promise.all([server.user('coordinator'), server.user('stranger')]);
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  expect((await coordinator.get('/search', { q: 'Quiñones avenue' })).body.Items).toMatchObject([
    { address: SHORT, matched: [{ role: 'Agent', name: 'Dana Quiñones' }] },
  ]);
  expect(await found(stranger, 'Quiñones')).toEqual([]);
});
