import { beforeAll, expect, test, vi } from 'vitest';
import { noonOn, playSupervisedOffice } from '#ops/testing/supervised-office.ts';
import { useApp } from '#web/testing/app.ts';
import { fill, find, follow, part, partWith, press, see, textsOf } from '#web/testing/page.ts';

const app = useApp({ now: noonOn('2027-03-01') });
let office;

beforeAll(async () => {
  vi.stubEnv('TZ', 'America/Phoenix');
  office = await playSupervisedOffice(app.product, (instant) => vi.setSystemTime(instant));
  return vi.unstubAllEnvs;
});

const addresses = (page) => textsOf(page.querySelectorAll('tbody a')).map((text) => text.split(',')[0]);

test('a broker sorts the agents, and opens one figure of one agent', async () => {
  const page = await app.openAs(office.broker, 'Agent', '/reports');
  const panel = part(page, 'region', 'Agents Compared');
  await press(panel, 'Fell Through');
  expect(textsOf(panel().querySelectorAll('tbody th'))).toEqual(['Bo Sample', 'Ann Sample']);
  await follow(panel, '25%: Documents Returned, Ann Sample');
  await see(page, 'Files with a returned document: Ann Sample');
  await see(page, '1 contract, by closing date');
  expect(addresses(page)).toEqual(['1 Complete St']);
  await follow(page, 'Back to Reports');
  await find(page, 'link', '1: Incomplete Files, Bo Sample');
});

test('incomplete files and review times open their contracts, now and in the past', async () => {
  const page = await app.openAs(office.broker, 'Agent', '/reports');
  await follow(page, '2 files: Incomplete Files');
  await see(partWith(page, 'row', /2 Slow St/), '1 open item');
  expect(addresses(page).sort()).toEqual(['2 Slow St', '3 Fallen St']);

  await follow(page, 'Back to Reports');
  await fill(page, { 'As of': '2027-03-12' });
  await find(page, 'link', '3 files: Incomplete Files');
  await find(page, 'link', '1 business day: Review Times');
  await follow(page, 'Waiting past the review period');
  await see(page, '1 contract, by closing date');
  expect(addresses(page)).toEqual(['2 Slow St']);
});

test('the transaction log shows how long a file is kept, and its hold', async () => {
  const page = await app.openAs(office.broker, 'Agent', '/brokerage/log');
  await see(partWith(page, 'row', /3 Fallen St/), 'Mar 09, 2032');
  await see(partWith(page, 'row', /3 Fallen St/), 'On hold');
  await see(partWith(page, 'row', /2 Slow St/), 'Still open');
});

test("the transaction log and the office's count keep up with a new file", async () => {
  const [broker, agent] = [await app.product.user('broker'), await app.product.user('agent')];
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Live Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id, contract_ids: [] });
  const page = await app.openAs(broker, 'Agent', '/brokerage/log');
  await see(page, /2 members and 0 open contracts/);
  await agent.createContract({ address: '8 New St' });
  await see(page, /2 members and 1 open contract/);
  await find(page, 'link', /8 New St/);
});
