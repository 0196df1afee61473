import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { sample, workbook } from '#command-api/transfer/import/testing/uploads.ts';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { remindersJob } from '#workers/messages/reminders-job.ts';
import { startProduct } from '../testing/product.ts';

const AHEAD = Date.parse('2027-02-01T19:00:00Z') - Date.now();
const HEADINGS = 'Address,City,State,ZIP,Accepted,COE';
const deals = (count) =>
  [
    HEADINGS,
    ...Array.from({ length: count }, (_, n) => `${n + 1} Sample Rd,Mesa,AZ,85201,1/4/27,2/5/27`),
  ].join('\n');

let server;
let newcomer;
beforeAll(async () => {
  server = await startProduct({ clock: () => new Date(Date.now() + AHEAD).toISOString() });
  newcomer = await server.user('newcomer');
});
afterAll(() => server.stop());

async function upload(user, body, query = {}, { path = '/import', headers = {} } = {}) {
  const response = await fetch(`${server.url}/api${path}?${new URLSearchParams(query)}`, {
    method: 'POST',
    headers: { authorization: user.tokens.IdToken, 'content-type': 'application/octet-stream', ...headers },
    body,
  });
  const isJson = response.headers.get('content-type').includes('json');
  return { status: response.status, body: await (isJson ? response.json() : response.text()) };
}

const listed = async (user) => (await user.get('/contracts', { limit: 1000 })).body.Items;
const outcomes = ({ body }) => body.rows.map(({ outcome }) => outcome);

test('a dry run reads every sample as expected, and stores nothing', async () => {
  await listed(newcomer);
  const head = await server.product.deps.store.head();
  const { about: _, ...expected } = JSON.parse(sample('expected.json'));
  for (const [name, rows] of Object.entries(expected)) {
    const { body } = await upload(newcomer, sample(name), { dry_run: true });
    expect(body.imported).toBe(0);
    expect(body.rows, name).toMatchObject(
      rows.map(({ error, ...contract }) => ({ contract, errors: error ? [{ field: error }] : [] })),
    );
  }
  expect(await server.product.deps.store.head()).toBe(head);
});

test('valid rows are listed by the time of the reply, marked as imported, and a second import adds nothing', async () => {
  const agent = await server.user('agent');
  const { body } = await upload(agent, sample('office-sheet.csv'), { file_name: 'January.csv' });
  expect(body).toMatchObject({
    imported: 2,
    rows: [{ line: 4 }, { line: 6 }, { line: 7, outcome: 'refused' }],
  });
  expect(body.passed_over.map(({ line }) => line)).toEqual([1, 8]);
  expect((await listed(agent)).map(({ address }) => address)).toEqual(['4120 E Sample Rd', '12 Example St']);

  const { contract_id } = body.rows[0];
  expect(await agent.readContract(contract_id)).toMatchObject({
    buyer_name: 'Buyer Muñoz',
    client_reminders: false,
  });
  const history = (await agent.get('/contract/history', { contract_id })).body.Items;
  expect(history[1]).toMatchObject({
    actor: { email: agent.email },
    sentence: expect.stringMatching(/^Imported the contract from row 4 of .January\.csv.\.$/),
  });

  const again = await upload(agent, sample('clean.csv'));
  expect(outcomes(again)).toEqual(['duplicate', 'imported', 'imported']);
  expect(again.body.rows[0]).toMatchObject({ contract_id, errors: [] });
});

test('a deal is known however it is spelled: typed by hand, earlier in the file, corrected since, or deleted', async () => {
  const agent = await server.user('agent');
  await agent.createContract({ address: '9 West Example Avenue #2', contract_acceptance_date: '2027-01-04' });
  const [corrected, deleted] = (await upload(agent, deals(2))).body.rows;
  await agent.editContract(corrected.contract_id, { address: '1 Corrected Rd' });
  await agent.patch('/contract/archive', { contract_id: deleted.contract_id });

  const file = `${deals(3)}
    3 SAMPLE ROAD,Mesa,AZ,85201,2027-01-04,2/9/27
    9 W. Example Ave Apt 2,Phoenix,AZ,85018,1/4/27,2/5/27
    9 W. Example Ave Apt 3,Phoenix,AZ,85018,1/4/27,2/5/27
    3 Sample Rd,Tucson,AZ,85701,1/4/27,2/5/27`;
  const { body } = await upload(agent, file, { dry_run: true });
  expect(body.rows.map(({ outcome, notes }) => notes[0] ?? outcome)).toEqual([
    'This contract is already here',
    'It matches a deleted contract, which its agent can restore',
    'ready',
    'The same deal as row 4',
    'This contract is already here',
    'ready',
    'ready',
  ]);
  expect((await upload(await server.user('other'), deals(2))).body.imported).toBe(2);
});

test('an import that is cut off can be run again, even twice at once, and adds each deal once', async () => {
  const agent = await server.user('agent');
  await listed(agent);
  const { store } = server.product.deps;
  const append = store.append.bind(store);
  let left = 60;
  const failing = vi.spyOn(store, 'append').mockImplementation(async (events) => {
    if (left-- <= 0) throw new StoreUnavailable('Cut off by the test');
    return append(events);
  });
  expect((await upload(agent, deals(120))).status).toBe(503);
  failing.mockRestore();

  const [one, other] = await Promise.all([upload(agent, deals(120)), upload(agent, deals(120))]);
  expect(one.body.imported + other.body.imported).toBe(60);
  expect(await listed(agent)).toHaveLength(120);
});

test('a repeat with the same Idempotency-Key gives the first result', async () => {
  const agent = await server.user('agent');
  const keyed = { headers: { 'idempotency-key': 'once' } };
  const file = `${deals(2)}\n1 Sample Rd,Mesa,AZ,85201,1/4/27,2/5/27`;
  const first = await upload(agent, file, {}, keyed);
  expect(outcomes(first)).toEqual(['imported', 'imported', 'duplicate']);
  expect(await upload(agent, file, {}, keyed)).toEqual(first);
  expect((await upload(agent, file, {}, { headers: { 'idempotency-key': 'twice' } })).body.imported).toBe(0);
});

test('closed, cancelled and past steps come in with no day invented, which edits and reports leave unknown', async () => {
  const agent = await server.user('agent');
  const file = `${HEADINGS},Status,Price
    1 Sample Rd,Mesa,AZ,85201,11/2/26,12/15/26,Sold,400k
    2 Sample Rd,Mesa,AZ,85201,11/2/26,12/15/26,Fell through,300k
    3 Sample Rd,Mesa,AZ,85201,1/14/27,2/25/27,Under contract,200k`;
  const [closed, cancelled, open] = (await upload(agent, file, { past_done: true })).body.rows;
  expect(await agent.readContract(closed.contract_id)).toMatchObject({
    contract_status: 'Closed',
    closed_on: '2026-12-15',
  });

  const { contract_id } = cancelled;
  await agent.post('/contract/cancel', { contract_id, reason: 'title', earnest_money: 'buyer' });
  expect((await agent.readContract(contract_id)).cancellation).toMatchObject({
    cancelled_on: null,
    reason: 'title',
  });

  const before = await agent.readContract(open.contract_id);
  expect(before.steps[1]).toMatchObject({ status: 'Completed', completed_on: null });
  await agent.editContract(open.contract_id, { ...before, sale_price: 210000 });
  expect((await agent.readContract(open.contract_id)).steps).toEqual(before.steps);

  expect((await agent.get('/reports/summary')).body).toMatchObject({
    closed: { count: 1, volume: 400000 },
    cancelled: { count: 1 },
    pending: { count: 1 },
  });
  const { steps, slip } = (await agent.get('/reports')).body;
  expect(steps).toEqual([]);
  expect(slip.median).toBeNull();
  expect(slip.bands.filter(({ count }) => count > 0)).toEqual([]);
});

test('a deal cancelled on an unknown day counts in the period of its closing date, or of the import if earlier', async () => {
  const agent = await server.user('agent');
  const file = `${HEADINGS},Status
    1 Sample Rd,Mesa,AZ,85201,11/2/26,12/15/26,Sold
    2 Sample Rd,Mesa,AZ,85201,11/2/26,12/15/26,Fell through
    3 Sample Rd,Mesa,AZ,85201,1/14/27,3/25/27,Cancelled`;
  await upload(agent, file);
  const rateIn = async (from, to) => (await agent.get('/reports', { from, to })).body.fall_through.rate;
  expect(await rateIn('2026-12-01', '2026-12-31')).toBe(0.5);
  expect(await rateIn('2027-02-01', '2027-02-01')).toBe(1);
  expect(await rateIn('2027-02-02', '2027-12-31')).toBeNull();
  const behind = await agent.get('/reports/contracts', { figure: 'cancelled', from: '2026-01-01' });
  expect(behind.body.Items.map(({ contract }) => contract.cancelled_on)).toEqual([null, null]);
});

test('an import sets off no mail: the team hears from the next day, and clients once reminders are turned on', async () => {
  const agent = await server.user('agent');
  const file = `${HEADINGS},Buyer Email\n1 Sample Rd,Mesa,AZ,85201,1/28/27,2/25/27,quiet@example.com`;
  const [{ contract_id }] = (await upload(agent, file)).body.rows;
  const mailed = async () =>
    (
      await server.db
        .selectFrom('mail_outbox')
        .select('recipient')
        .where('recipient', 'in', [agent.email, 'quiet@example.com'])
        .execute()
    ).map(({ recipient }) => recipient);
  const sweepAt = (at) =>
    remindersJob({ ...server.product.deps, clock: () => at }).run(new AbortController().signal);
  await sweepAt('2027-02-01T20:00:00.000Z');
  expect(await mailed()).toEqual([]);

  await sweepAt('2027-02-02T15:00:00.000Z');
  expect(await mailed()).toEqual([agent.email]);
  await agent.post('/contracts/client-reminders', { contract_ids: [contract_id], on: true });
  await sweepAt('2027-02-02T16:00:00.000Z');
  expect(await mailed()).toContain('quiet@example.com');
});

test("only an agent's team imports for them, each on their own side, and a brokerage files what comes in", async () => {
  const [agent, coordinator] = await Promise.all([server.user('agent'), server.user('coordinator')]);
  const forAgent = { agent_email: agent.email };
  expect((await upload(coordinator, deals(1), { ...forAgent, dry_run: true })).status).toBe(403);
  expect((await server.anonymous.post('/import', deals(1))).status).toBe(401);

  await agent.post('/brokerage', { name: 'Sample Realty' });
  await agent.patch('/sub-users', {
    subscription_users: [coordinator.email],
    sides: { [coordinator.email]: 'buyer' },
  });
  const file = deals(3).replace('COE', 'COE,Side').concat(',Listing');
  const { body } = await upload(coordinator, file, forAgent);
  expect(body.rows[2].errors).toEqual([
    { field: 'side', message: "You work only on this agent's buyer side" },
  ]);
  expect((await listed(agent)).map(({ file_number }) => file_number).sort()).toEqual([
    '2027-0001',
    '2027-0002',
  ]);

  expect(await upload(coordinator, file, { ...forAgent, side: 'seller' })).toMatchObject({
    status: 403,
    body: { fields: { side: "You work only on this agent's buyer side" } },
  });
  await upload(agent, file);
  expect((await upload(coordinator, file, forAgent)).body.rows[2]).toMatchObject({
    contract_id: null,
    notes: ['This contract is already here, on the seller side, which you do not work on'],
  });
});

test('the matching can be changed, a row can be mended, and the refused ones come back with their reasons', async () => {
  const agent = await server.user('agent');
  const file =
    'Property,City,ZIP,Signed,COE,Notes\n1 Sample Rd,Mesa,85201,13/1/27,5/3/27,\n2 Sample Rd,Mesa,85201,4/1/27,TBD,=1+1';
  const choices = { state: 'Arizona', columns: '3:contract_acceptance_date', date_orders: '4:day-first' };
  const { body } = await upload(agent, file, { ...choices, dry_run: true });
  expect(body.rows[0].contract).toMatchObject({
    state: 'AZ',
    contract_acceptance_date: '2027-01-13',
    closing_date: '2027-03-05',
  });
  expect(body.columns[3]).toMatchObject({ heading: 'Signed', date_order: 'day-first' });

  const refused = await upload(agent, file, choices, { path: '/import/refused' });
  expect(parse(refused.body, { bom: true })).toEqual([
    ['Row', 'Why it was refused', 'Property', 'City', 'ZIP', 'Signed', 'COE', 'Notes'],
    ['3', 'Closing date is required', '2 Sample Rd', 'Mesa', '85201', '2027-01-04', 'TBD', "'=1+1"],
  ]);
  expect(await listed(agent)).toEqual([]);

  const values = {
    address: '2 Sample Rd, Mesa, AZ 85201',
    contract_acceptance_date: '1/4/27',
    closing_date: 'March 5, 2027',
  };
  expect((await agent.post('/import/rows', { rows: [{ line: 3, values }] })).body.imported).toBe(1);
});

test("each row starts on its state's plan, with its own deadlines, and the rest are asked for", async () => {
  const agent = await server.user('agent');
  const file = `${HEADINGS},Financing,Inspection Deadline,Price
    1 Sample Rd,Austin,TX,78701,1/19/27,2/25/27,Cash,2/2/27,call me
    2 Sample Rd,Tampa,FL,33602,12/29/26,1/12/27,Cash
    3 Sample Rd,Mesa,AZ,85201,1/4/27,2/25/27,,2/2/27
    4 Sample Rd,Dayton,OH,45402,1/19/27,2/25/27`;
  const { rows } = (await upload(agent, file, { past_done: true })).body;
  expect(rows.map(({ plan }) => plan)).toEqual(['texas', 'florida', 'default', 'default']);
  const [texas, florida, arizona, ohio] = await Promise.all(
    rows.map((row) => agent.readContract(row.contract_id)),
  );
  const stepOf = ({ steps }, id) => steps.find(({ step_id }) => step_id === id);

  expect(stepOf(texas, 'inspection')).toMatchObject({ due_date: '2027-02-02', status: 'Not Started' });
  expect(rows[0].deadlines).toEqual([
    { step_id: 'inspection', title: 'Option period ends', due_date: '2027-02-02' },
  ]);
  expect(texas.dates_needed.map(({ step_id }) => step_id)).toContain('survey');
  expect(texas.steps[0].internal_note).toBe('Sale price: call me');
  expect(stepOf(florida, 'earnest-money').due_date).toBe('2027-01-04');
  expect(florida.steps.filter(({ due_date }) => due_date > '2027-01-12')).toEqual([]);
  expect(stepOf(arizona, 'inspection')).toMatchObject({ due_date: '2027-02-02', status: 'Not Started' });
  expect(rows[3]).toMatchObject({ dates_needed: 3, notes: [] });
  expect(ohio.dates_needed).toHaveLength(3);

  const named = await upload(newcomer, file, { plan: 'default', dry_run: true });
  expect(named.body.rows.map(({ plan }) => plan)).toEqual(Array(4).fill('default'));
});

test('a row that was mended in the preview is found when its file is imported again', async () => {
  const agent = await server.user('agent');
  const lines = [
    '1 Smaple Rd,Mesa,AZ,85201,1/4/27,2/5/27',
    '2 Sample Rd,Mesa,AZ,85201,1/4/26,2/5/27',
    '3 Sample Rd,Mesa,AZ,85201,soon,2/5/27',
    '4 Sample Rd,Mesa,AZ,85201,1/4/27,2/5/27',
    '4 Sample Rd,Mesa,AZ,85201,1/4/27,2/5/27',
  ];
  const { rows } = (await upload(agent, [HEADINGS, ...lines].join('\n'), { dry_run: true })).body;
  const mended = rows.map(({ line, origin }) => ({
    line,
    origin,
    values: {
      address: `${line - 1} Sample Rd, Mesa, AZ 85201`,
      contract_acceptance_date: '1/4/27',
      closing_date: '2/5/27',
    },
  }));
  const first = (await agent.post('/import/rows', { rows: mended })).body;
  expect(first.imported).toBe(5);

  const again = await upload(
    agent,
    [`${HEADINGS},Buyer`, '9 New Rd,Mesa,AZ,85201,1/4/27,2/5/27', ...lines.map((line) => `${line},Ann`)].join(
      '\n',
    ),
  );
  expect(outcomes(again)).toEqual(['imported', ...Array(5).fill('duplicate')]);
  expect(again.body.rows.slice(1).map((row) => row.contract_id)).toEqual(
    first.rows.map((row) => row.contract_id),
  );
  expect(again.body.rows[2].notes[1]).toMatch(/^Acceptance date differs/);
  expect(await listed(agent)).toHaveLength(6);
});

test('a duplicate says which of its dates differ, and so does another open deal on one property', async () => {
  const agent = await server.user('agent');
  const fileOf = (...rows) =>
    [`${HEADINGS},Walkthrough,Status`, ...rows.map((row) => `1 Sample Rd,Mesa,AZ,85201,${row}`)].join('\n');
  await upload(agent, fileOf('1/4/27,2/5/27,2/4/27'));
  const file = fileOf(
    '1/4/27,2/5/27,2/4/27',
    '1/4/27,2/12/27,2/11/27,Cancelled',
    '1/5/27,2/5/27',
    '1/5/27,2/8/27',
  );
  expect((await upload(agent, file, { dry_run: true })).body.rows.map(({ notes }) => notes)).toEqual([
    ['This contract is already here'],
    [
      'This contract is already here',
      'Closing date differs: Feb 12, 2027 in this row, but Feb 05, 2027 on the contract',
      'Final Walkthrough & Utilities Transferred differs: Feb 11, 2027 in this row, but Feb 04, 2027 on the contract',
      'Status differs: Cancelled in this row, but Pending on the contract',
    ],
    ['It may be a duplicate: this property has another open deal, accepted Jan 04, 2027 on the contract'],
    ['The same deal as row 4', 'Closing date differs: Feb 08, 2027 in this row, but Feb 05, 2027 in row 4'],
  ]);
});

test('the reply warns of several agents, and of a column whose order is assumed beside one that has the day first', async () => {
  const file = `${HEADINGS},Agent\n1 A Rd,Mesa,AZ,85201,13/1/27,3/4/27,Ann\n2 A Rd,Mesa,AZ,85201,4/1/27,3/5/27,Bo`;
  expect((await upload(newcomer, file, { dry_run: true })).body.notes).toEqual([
    expect.stringMatching(/several agents/),
    expect.stringMatching(/“Accepted” has the day first, but “COE” does not show its order/),
  ]);
});

test.each([
  ['an unreadable file', '%PDF-1.7', {}, 400, /PDF/],
  ['no file', undefined, {}, 400, /empty/],
  ['an unknown state', deals(1), { state: 'Ontario' }, 400, /US state/],
  ['an unknown plan', deals(1), { plan: 'none' }, 400, /no such plan/],
  ['a garbled matching', deals(1), { columns: 'x' }, 400, /columns must be/],
  ['a garbled dry_run', deals(1), { dry_run: 'perhaps' }, 400, /true or false/],
  ['an unknown sheet', workbook([{ rows: [['Address']] }]), { sheet: 'Other' }, 400, /no such sheet/],
  ['more than 10,000 rows', deals(10_001), {}, 413, /10,000 rows/],
  ['more than 10 MB', Buffer.alloc(10 * 1024 * 1024 + 1, 'a'), {}, 413, /10 MB/],
])('%s is refused with its cause, and nothing is stored', async (_, file, query, status, cause) => {
  expect(await upload(newcomer, file, query)).toMatchObject({
    status,
    body: { error: expect.stringMatching(cause) },
  });
  expect(await listed(newcomer)).toEqual([]);
});
