import { randomBytes } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { COLUMN_FIELDS } from '#domain/contracts/columns.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { readExport } from '../verify/read-export.ts';
import { download } from '../verify/testing/download.ts';
import { tamper } from '../verify/testing/tamper.ts';
import { exportFaults } from '../verify/verify-export.ts';

// What a spreadsheet would run, round, or take for a number or a date.
const AWKWARD = {
  address: '12 "Cañón" St; Rear',
  apartment: '1-2',
  city: 'Cambridge',
  state: 'MA',
  zipcode: '02139',
  side: 'both',
  sale_price: 312500.5,
  earnest_money: 5000,
  mls_number: '123456789012345678',
  escrow_number: '0042',
  buyer_name: '=HYPERLINK("http://example.com")',
  buyer_email: 'buyer@example.com',
  buyer_phone: '+44 20 7946 0000',
  co_buyer_name: "'=Zoë 王",
  seller_name: 'Lee, Ann',
  seller_phone: '602-555-0100 x12',
  title_company: '@Title',
  financing: 'cash',
  hoa: true,
};
const REPORT = randomBytes(200_000);
const EARLIER = '2027-04-10T03:00:00.000Z';
// Still April 9 at the properties.
const NOW = '2027-04-10T03:10:00.000Z';

let now = EARLIER;
let server;
let agent;
let broker;
let coordinator;
let buyer;
const ids = {};

async function send(user, method, path, body?) {
  const headers = {
    authorization: user.tokens.IdToken,
    ...(body && { 'content-type': 'application/octet-stream' }),
  };
  const reply = await fetch(`${server.url}/api${path}`, { method, headers, body });
  return { status: reply.status, file: Buffer.from(await reply.arrayBuffer()) };
}

const fileOf = async (user, path) => (await send(user, 'GET', path)).file;
const rowsOf = async (user, path) => parse(await fileOf(user, path), { bom: true, columns: true });
const listed = async (user, path) =>
  (await rowsOf(user, path)).map((row) => Object.keys(ids).find((name) => ids[name] === row['Contract ID']));

async function give(user, method, path, name, body = {}) {
  const { version } = await server.product.deps.contracts.load(ids[name]);
  const reply = await user.call(method, path, { contract_id: ids[name], version, ...body });
  expect(reply.status, JSON.stringify(reply.body)).toBeLessThan(300);
}

beforeAll(async () => {
  server = await startProduct({ store: 'postgres', clock: () => now });
  [agent, broker, coordinator, buyer] = await Promise.all(
    ['agent', 'broker', 'coordinator', 'buyer@example.com'].map((who) => server.user(who)),
  );
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  await agent.patch('/sub-users', {
    subscription_users: [coordinator.email],
    sides: { [coordinator.email]: 'seller' },
  });
  const required = DEFAULT_PLAN.steps.map((step, index) =>
    index === 1 ? { ...step, document: 'required' } : step,
  );
  const plan = (await agent.post('/plan', { ...DEFAULT_PLAN, steps: required, name: 'My own plan' })).body
    .plan_id;

  ids.open = await agent.createContract({ ...AWKWARD, plan, closing_date: '2027-04-17' });
  for (const [index, name] of ['closed', 'cancelled', 'deleted', 'released'].entries())
    ids[name] = await agent.createContract({
      address: `${index + 1} Sample Rd`,
      side: 'buyer',
      closing_date: `2027-04-0${index + 1}`,
    });
  ids.others = await broker.createContract({ address: '9 Other Rd' });
  const { steps } = await agent.readContract(ids.closed);
  const done = steps.map(({ step, due_date }) => ({ step, status: 'Completed', completed_on: due_date }));
  await agent.editContract(ids.closed, { steps: done });
  await give(agent, 'POST', '/contract/cancel', 'cancelled', {
    reason: 'home-sale',
    earnest_money: 'split',
    cancelled_on: '2027-03-20',
  });
  await agent.patch('/contract/archive', { contract_id: ids.deleted });
  await agent.editContract(ids.open, {
    steps: [
      { step: 2, internal_note: 'For the team' },
      { step: 9, due_date: '2027-04-16' },
    ],
  });
  await send(agent, 'POST', `/contract/document?contract_id=${ids.open}&name=Report.pdf`, REPORT);

  now = NOW;
  await agent.editContract(ids.open, { city: 'Somerville' });
  await give(broker, 'POST', '/contract/review', 'open');
  await broker.post('/contract/release', { contract_id: ids.released });
});
afterAll(() => server.stop());

describe('a list as CSV', () => {
  test('is UTF-8 that Excel recognises, in which nothing runs and no zero is lost', async () => {
    const text = (await fileOf(agent, '/contracts/export?q=somerville')).toString();
    expect(text).toMatch(/^\ufeffAddress,[^\n]*\r\n[^\n]*\r\n$/);
    for (const cell of ['"02139\t"', '"123456789012345678\t"', '"1-2\t"', ',312500.5,', ',2027-04-17,'])
      expect(text).toContain(cell);
    expect(parse(text, { bom: true })[1].filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
  });

  test('holds what its viewer sees on screen, under the same filters', async () => {
    expect(await listed(agent, '/contracts/export?status=Pending')).toEqual(['released', 'open']);
    expect(await listed(agent, '/contracts/export?status=Closed')).toEqual(['closed']);
    expect(await listed(agent, '/contracts/export?status=Cancelled')).toEqual(['cancelled']);
    expect(await listed(agent, '/contracts/export?archived=only')).toEqual(['deleted']);
    expect(await listed(coordinator, `/contracts/export?email=${agent.email}`)).toEqual(['open']);
    expect(await listed(broker, '/brokerage/contracts/export?order=latest&review=needed')).toEqual([
      'others',
      'cancelled',
      'closed',
    ]);
    expect(
      (await rowsOf(broker, '/brokerage/missing-documents/export')).find(({ City }) => City === 'Somerville'),
    ).toMatchObject({ 'Missing documents': expect.stringContaining(DEFAULT_PLAN.steps[1].title) });
    expect(await rowsOf(agent, '/contracts/export?q=somerville')).toMatchObject([{ Review: 'Reviewed' }]);
    expect(await rowsOf(buyer, '/contracts/export?role=buyer_email')).toMatchObject([
      { City: 'Somerville', Review: '' },
    ]);
  });

  test('is refused to those who may not see the list', async () => {
    for (const [user, path] of [
      [buyer, `/contracts/export?email=${agent.email}`],
      [agent, `/contracts/export?role=buyer_email&email=${buyer.email}`],
      [coordinator, `/contracts/export?email=${agent.email}&archived=only`],
      [agent, '/brokerage/contracts/export'],
      [agent, '/brokerage/missing-documents/export'],
      [buyer, `/tasks/export?agent=${agent.email}`],
    ])
      expect((await user.get(path)).status, path).toBe(403);
    expect((await server.anonymous.get('/account/export')).status).toBe(401);
  });

  test('of Today ends a week after today at the property', async () => {
    const rows = await rowsOf(coordinator, `/tasks/export?days=7&agent=${agent.email}`);
    const { Items } = (await coordinator.get('/tasks')).body;
    expect(Items.slice(-3).map((task) => task.due_date)).toEqual(['2027-04-16', '2027-04-17', '2027-04-17']);
    expect(rows.map((row) => [row.Step, row['Step due'], row.Overdue === 'Yes', row.City])).toEqual(
      Items.slice(0, -2).map((task) => [task.title, task.due_date, task.overdue, task.city]),
    );
  });

  test('of the past shows each contract as it stood, and states the instant', async () => {
    const [then, today] = [`as_of=${EARLIER}`, 'as_of=2030-01-01T00:00:00Z'];
    for (const path of [
      '/brokerage/log/export?',
      '/reports/contracts/export?scope=brokerage&figure=pending&',
    ]) {
      for (const [query, City, instant] of [
        [then, 'Cambridge', EARLIER],
        [today, 'Somerville', NOW],
        ['', 'Somerville', NOW],
      ])
        expect(await rowsOf(broker, path + query)).toContainEqual(
          expect.objectContaining({ 'File number': '2027-0001', City, 'As of': instant }),
        );
    }
  });
});

describe('an export imports back', () => {
  const importAs = async (user, file, query = '') =>
    JSON.parse((await send(user, 'POST', `/import${query}`, file)).file);

  async function fieldsOf(user, id) {
    const { cancellation, ...record } = (await user.get('/contract', { contract_id: id, archived: 'too' }))
      .body;
    const flat = {
      ...record,
      cancelled_on: cancellation?.cancelled_on,
      cancellation_reason: cancellation?.reason,
      earnest_money_outcome: cancellation?.earnest_money,
    };
    return Object.fromEntries(COLUMN_FIELDS.map((field) => [field, flat[field] ?? null]));
  }

  test.each([
    ['agent', '/contracts/export?archived=too'],
    ['buyer', '/contracts/export?role=buyer_email'],
    ['agent', '/tasks/export'],
    ['agent', '/reports/contracts/export?figure=closed'],
    ['broker', '/brokerage/contracts/export'],
    ['broker', '/brokerage/missing-documents/export'],
    ['broker', `/brokerage/log/export?agent=AGENT`],
  ])("to the same fields, from the %s's %s", async (who, path) => {
    const file = await fileOf({ agent, buyer, broker }[who], path.replace('AGENT', agent.email));
    const exported = parse(file, { bom: true, columns: true }).map((row) => row['Contract ID']);
    const { rows } = await importAs(coordinator, file, '?dry_run=true');
    expect(exported).not.toEqual([]);
    expect(rows.map(({ contract, errors }) => ({ contract, errors }))).toMatchObject(
      await Promise.all(
        exported.map(async (id) => ({
          contract: {
            ...(await fieldsOf(id === ids.others ? broker : agent, id)),
            ...(who === 'buyer' && { seller_phone: null }),
          },
          errors: [],
        })),
      ),
    );
  });

  test('and a closed deal with one date still does not count as on time', async () => {
    const [first, second] = await Promise.all([server.user('first'), server.user('second')]);
    await importAs(first, 'Address,Accepted,COE,Status\n"1 Sample Rd, Mesa, AZ 85201",1/4/27,2/5/27,Closed');
    const { rows } = await importAs(second, await fileOf(first, '/contracts/export'));
    const { closed_on, steps } = await second.readContract(rows[0].contract_id);
    expect([closed_on, steps[11].completed_on]).toEqual(['2027-02-05', null]);
  });

  test('with its open deadlines, and a deleted contract as deleted', async () => {
    const [first, second] = await Promise.all([server.user('first'), server.user('second')]);
    const florida = { state: 'FL', zipcode: '33602', plan: 'florida', terms: { inspection: { days: 7 } } };
    const id = await first.createContract({ ...florida, closing_date: '2027-05-14' });
    await first.patch('/contract/archive', {
      contract_id: await first.createContract({ address: '2 Gone Rd' }),
    });
    await importAs(second, await fileOf(first, '/contracts/export?archived=too'));
    const [copy, ...others] = (await second.get('/contracts')).body.Items;
    const datesOf = ({ steps }) => steps.map(({ title, due_date, due_time }) => [title, due_date, due_time]);
    expect(datesOf(await second.readContract(copy.contract_id))).toEqual(
      datesOf(await first.readContract(id)),
    );
    expect(others).toEqual([]);
    expect((await second.get('/contracts', { archived: 'only' })).body.Items).toMatchObject([
      { address: '2 Gone Rd' },
    ]);
  });

  test('into another account as the same contracts, and into its own as nothing new', async () => {
    const file = await fileOf(agent, '/contracts/export');
    const successor = await server.user('successor');
    expect((await importAs(agent, file)).imported).toBe(0);
    expect((await importAs(successor, file)).imported).toBe(4);
    const allOf = async (user) =>
      Promise.all(
        (await user.get('/contracts')).body.Items.map(({ contract_id }) => fieldsOf(user, contract_id)),
      );
    expect(await allOf(successor)).toEqual(await allOf(agent));
  });
});

test("a released file's line says when and by whom, and nothing of the contract", async () => {
  const release = { released_on: '2027-04-09', released_by: broker.email };
  expect((await broker.get('/brokerage/log')).body.Items[4]).toEqual({
    file_number: '2027-0005',
    contract: null,
    release,
  });
  const line = (await rowsOf(broker, '/brokerage/log/export'))[4];
  expect(Object.values(line).filter(Boolean)).toEqual([
    '2027-0005',
    'Released',
    broker.email,
    '2027-04-09',
    NOW,
  ]);
});

test("the PDF's cover says who reviewed the file, and when", async () => {
  const { text } = await extractText(new Uint8Array((await download(server, agent, ids.open, 'pdf')).file));
  expect(text[0].replace(/\s/g, '')).toContain(`BrokerreviewReviewedBy${broker.email}Apr09,2027`);
});

describe("all of an agent's data", () => {
  const unzipped = async (user) => unzipSync(await fileOf(user, '/account/export'));
  const json = (file) => JSON.parse(strFromU8(file));

  test('is one zip with the account, every contract, its signed history and its documents', async () => {
    const zip = await unzipped(agent);
    const own = ['closed', 'cancelled', 'deleted', 'released', 'open'].map((name) => ids[name]);
    expect(json(zip['profile.json'])).toMatchObject({
      email: agent.email,
      name: 'Sam Sample',
      brokerage: 'Sample Realty',
    });
    expect(json(zip['team.json']).members).toEqual([{ email: coordinator.email, side: 'seller' }]);
    expect(json(zip['plans.json'])).toMatchObject([{ name: 'My own plan' }]);
    expect(Buffer.from(zip['contracts.csv'])).toEqual(await fileOf(agent, '/contracts/export?archived=too'));
    expect(json(zip['contracts.json']).map(({ contract_id }) => contract_id)).toEqual(own);
    expect(json(zip['contracts.json'])[4].steps[1].internal_note).toBe('For the team');
    expect(
      REPORT.equals(zip[`contracts/12-canon-st-rear-unit-1-2-${ids.open}/documents/001-v1-Report.pdf`]),
    ).toBe(true);
    expect(zip['PROBLEMS.txt']).toBeUndefined();

    const path = join(await temporaryFolder(), 'history.json');
    const verified = [];
    for (const name of Object.keys(zip).filter((each) => each.endsWith('/history.json'))) {
      await writeFile(path, zip[name]);
      const file = await readExport(path);
      verified.push([file.contract_id, exportFaults(file)]);
    }
    expect(verified).toEqual(own.map((id) => [id, []]));
    expect(
      (await broker.get('/contract/history', { contract_id: ids.closed, kind: 'export' })).body.Items,
    ).toMatchObject([
      { actor: { email: agent.email }, sentence: expect.stringContaining("part of the account's data") },
    ]);
  });

  test('names a contract whose history is damaged, and holds the rest', async () => {
    await tamper(
      server.db,
      `update events set type = 'Unknown' where stream = 'contract-${ids.deleted}' and version = 1`,
    );
    const zip = await unzipped(agent);
    expect(strFromU8(zip['PROBLEMS.txt'])).toMatch(/^3 Sample Rd.*was altered/);
    expect(Object.keys(zip).filter((name) => name.endsWith('/history.json'))).toHaveLength(4);
  });

  test("holds none of another agent's contracts, and can be asked for ten times an hour", async () => {
    const zip = await unzipped(coordinator);
    expect(json(zip['contracts.json'])).toEqual([]);
    expect(json(zip['team.json']).member_of).toEqual([{ email: agent.email, side: 'seller' }]);
    const statuses = [];
    while (statuses.length < 10) statuses.push((await send(coordinator, 'GET', '/account/export')).status);
    expect(statuses).toEqual([...Array(9).fill(200), 429]);
  });
});
