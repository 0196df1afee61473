import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { startProduct } from '../testing/product.ts';
import { noonOn, playSupervisedOffice } from '../testing/supervised-office.ts';
import { VIEWS } from '../wiring/schema.ts';

let now = noonOn('2027-03-01');
let server;
let office;
beforeAll(async () => {
  server = await startProduct({ clock: () => now });
  office = await playSupervisedOffice(server, (instant) => {
    now = instant;
  });
});
afterAll(() => server.stop());

const asOf = (day) => ({ as_of: noonOn(day) });
const ask = async (path, query = {}) =>
  (await office.broker.get(path, { scope: 'brokerage', ...query })).body;
const csv = (text) => parse(text, { bom: true, columns: true });
const documentsIn = (figures) => figures.map(({ documents }) => documents);

test('review times count business days, for each version that waited', async () => {
  const { review_times: times } = await ask('/reports', asOf('2027-03-15'));
  expect(times).toMatchObject({
    median: 1,
    average: 1.6,
    reviewed: { count: 3, documents: 5 },
    late: { count: 1, documents: 1 },
    returned: { count: 1, documents: 1 },
  });
  expect(documentsIn(times.bands)).toEqual([1, 3, 0, 1, 0]);
  const inPeriod = await ask('/reports', { ...asOf('2027-03-15'), from: '2027-03-02', to: '2027-03-07' });
  expect(documentsIn(inPeriod.review_times.bands)).toEqual([0, 2, 0, 0, 0]);
});

test('a longer review period excuses what still waits, but no review that was late', async () => {
  const overdueOn = async (day) => (await ask('/reports', asOf(day))).review_times.overdue.count;
  expect([await overdueOn('2027-03-11'), await overdueOn('2027-03-12')]).toEqual([0, 1]);
  expect((await ask('/reports')).review_times).toMatchObject({
    waiting: { count: 1 },
    overdue: { count: 0 },
    late: { documents: 1 },
    // The released file's review has left with it.
    reviewed: { documents: 4 },
  });
});

test('a file is incomplete until each item is approved or waived', async () => {
  const incompleteOn = async (day) => (await ask('/reports', asOf(day))).files.incomplete.count;
  expect([await incompleteOn('2027-03-07'), await incompleteOn('2027-03-08')]).toEqual([4, 3]);
  const { files } = await ask('/reports');
  expect([files.filed, ...files.stages].map(({ count }) => count)).toEqual([3, 0, 1, 1]);
  expect((await ask('/reports', { from: '2027-03-10' })).files.incomplete.count).toBe(1);
});

test('agents are compared, and each sees only their own line', async () => {
  const { ann, bo } = office;
  const lines = [
    {
      agent_email: ann.email,
      pending: { count: 2 },
      incomplete: { count: 1 },
      reviewed: { documents: 4 },
      returned: { documents: 1 },
    },
    {
      agent_email: bo.email,
      cancelled: { volume: 400_000 },
      fall_through_rate: 1,
      reviewed: { documents: 0 },
    },
  ];
  expect((await ask('/reports')).agents).toMatchObject(lines);
  expect((await bo.get('/reports')).body.agents.map(({ agent_email }) => agent_email)).toEqual([bo.email]);
  expect((await bo.get('/reports/contracts', { figure: `agent:${ann.email}:pending` })).body.Items).toEqual(
    [],
  );
});

const figuresIn = (value) =>
  value && typeof value === 'object'
    ? 'volume' in value
      ? [value]
      : Object.values(value).flatMap(figuresIn)
    : [];

test.each([{}, asOf('2027-03-02'), asOf('2027-03-12'), { ...asOf('2027-03-15'), from: '2027-03-08' }])(
  'with %j, every figure opens as many contracts as it counts',
  async (query) => {
    const figures = figuresIn(await ask('/reports', query));
    expect(
      figures.filter(({ key, count }) => /^(agent|review|incomplete):/.test(key) && count > 0).length,
    ).toBeGreaterThan(5);
    for (const { key, count } of figures)
      expect((await ask('/reports/contracts', { ...query, figure: key })).Items, key).toHaveLength(count);
  },
);

test('the CSV has the new reports', async () => {
  const lines = (await ask('/reports/export', asOf('2027-03-15'))).split('\r\n');
  expect(lines).toEqual(
    expect.arrayContaining([
      'Review times,Median,,,1,',
      'Review times,Documents: 1 business day,3,,,60',
      'Files waiting,Waiting past the review period,1,200000,,',
      'Incomplete files,Incomplete,3,1400000,,',
      `Agent ${office.bo.email},Fall-through,,,,100`,
    ]),
  );
});

test('the log ends with how long a file is kept and whether it is on hold, as they then stood', async () => {
  const fallenOn = async (day) => csv((await office.broker.get('/brokerage/log/export', asOf(day))).body)[2];
  expect(Object.keys(await fallenOn('2027-03-09')).slice(-4)).toEqual([
    'As of',
    'Keep until',
    'On hold',
    'Open checklist items',
  ]);
  expect(await fallenOn('2027-03-09')).toMatchObject({ 'Keep until': '', 'On hold': 'No' });
  expect(await fallenOn('2027-03-10')).toMatchObject({ 'Keep until': '2034-03-09', 'On hold': 'Yes' });
  expect((await office.broker.get('/brokerage/log')).body.Items[2].contract).toMatchObject({
    keep_until: (await office.broker.get('/contract/checklist', { contract_id: office.fallen.contract_id }))
      .body.keep_until,
    on_hold: true,
    open_items: 2,
  });
  expect(await fallenOn('2027-03-16')).toMatchObject({ 'Keep until': '2032-03-09' });
});

test('those columns change nothing in what an import makes of the log', async () => {
  const { body: log } = await office.broker.get('/brokerage/log/export');
  const { tokens } = await server.user('successor');
  async function importOf(body) {
    const headers = { authorization: tokens.IdToken, 'content-type': 'application/octet-stream' };
    const reply = await fetch(`${server.url}/api/import?dry_run=true`, { method: 'POST', headers, body });
    return (await reply.json()).rows.map(({ contract }) => contract).slice(0, 3);
  }
  const contracts = await importOf(log);
  expect(contracts.map(({ address }) => address)).toEqual(['1 Complete St', '2 Slow St', '3 Fallen St']);
  expect(contracts).toEqual(await importOf(log.replace(/(?:,[^,\r]*){3}\r\n/g, '\r\n')));
});

test('later changes and a rebuild leave past reports as they were', async () => {
  const past = () =>
    Promise.all(['2027-03-02', '2027-03-12', '2027-03-16'].map((day) => ask('/reports', asOf(day))));
  const before = await past();
  await office.on('2027-03-17');
  await office.slow.asBroker('/contract/checklist/waive', { item_id: 'agency', reason: 'Not needed' });
  await office.done.decide('contract', 'returned');
  const { files, review_times } = await ask('/reports');
  expect((await ask('/reports/contracts', { figure: files.stages[2].key })).Items).toMatchObject([
    { file_number: '2027-0001' },
  ]);
  expect(review_times.reviewed.documents, 'a change of mind is no new wait').toBe(4);

  expect(await past()).toEqual(before);
  const { db, store } = server.product.deps;
  await rebuildViews({ db, store, chooseViews: async () => VIEWS });
  expect(await past()).toEqual(before);
});
