import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { acceptInvitation } from '#domain/brokerages/membership.ts';
import { issueFileNumbers } from '#domain/brokerages/register.ts';
import { fileContract } from '#domain/contracts/create-contract.ts';
import { accept } from '#domain/decision.ts';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';
import { filingJob } from '#workers/brokerages/filing.ts';
import { secondMembershipsJob } from '#workers/brokerages/second-memberships.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct } from '../testing/product.ts';

let server;
let rival;
beforeAll(async () => {
  let time = Date.parse('2027-03-10T19:00:00.000Z');
  server = await startProduct({ clock: () => new Date(time++).toISOString() });
  rival = await server.user('rival');
  await rival.post('/brokerage', { name: 'Rival Realty' });
});
afterAll(() => server.stop());

async function office() {
  const [broker, agent] = await Promise.all([server.user('broker'), server.user('agent')]);
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  return {
    broker,
    agent,
    brokerage_id,
    join: (contract_ids = []) => agent.post('/brokerage/join', { brokerage_id, contract_ids }),
  };
}

const statusOf = async (user, contract_id) => (await user.get('/contract', { contract_id })).status;
const fileNumbers = async (broker, query = {}) =>
  (await broker.get('/brokerage/contracts', query)).body.Items.map((item) => item.file_number).sort();

test('a broker sees nothing until the agent accepts, and then only what was shown and what is new', async () => {
  const { broker, agent, brokerage_id, join } = await office();
  const [shown, kept, others] = [
    await agent.createContract(),
    await agent.createContract(),
    await rival.createContract(),
  ];
  expect(await statusOf(broker, shown)).toBe(403);
  expect((await agent.get('/brokerage')).body).toEqual({
    brokerage: null,
    invitations: [{ brokerage_id, name: 'Sample Realty', role: 'agent', brokers: [broker.email] }],
  });

  await join([shown, others]);
  const added = await Promise.all([1, 2, 3].map(() => agent.createContract()));
  expect(await Promise.all([shown, kept, others, ...added].map((id) => statusOf(broker, id)))).toEqual([
    200, 403, 403, 200, 200, 200,
  ]);
  expect(await fileNumbers(broker)).toEqual(['2027-0001', '2027-0002', '2027-0003', '2027-0004']);
  expect((await broker.readContract(shown)).rights).toEqual(['view', 'internal', 'restore', 'supervise']);
  expect((await broker.patch('/contract', { contract_id: shown, city: 'Mesa' })).status).toBe(403);
  expect((await broker.patch('/contract/archive', { contract_id: shown })).status).toBe(403);
});

test('a repeated create gets the first reply, although the file number has come since', async () => {
  const { broker } = await office();
  const create = () => broker.post('/contract', SAMPLE_CONTRACT, { 'idempotency-key': 'once' });
  const first = await create();
  expect((await create()).body).toEqual(first.body);
  expect(await fileNumbers(broker)).toEqual(['2027-0001']);
});

test('an invitation is mailed in the name of the verified broker, with no words that they chose', async () => {
  const { broker, agent } = await office();
  const mail = await waitForMail(server.mailFolder, agent.email);
  expect(mail.subject).toBe(`${broker.email} invited you to their brokerage`);
  expect(mail.text).toContain(`${server.url}/brokerage`);
  expect(mail.text + mail.html).not.toContain('Sample Realty');
});

test('an agent who changes brokerage can bring a contract along only once it is released', async () => {
  const [former, next] = [await office(), await office()];
  const { agent } = former;
  await former.join();
  const contract_id = await agent.createContract();
  await agent.post('/brokerage/leave', { brokerage_id: former.brokerage_id });
  expect((await agent.post('/brokerage/file', { contract_ids: [contract_id] })).status).toBe(403);
  await next.broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id: next.brokerage_id, contract_ids: [contract_id] });
  const unfiled = async () => (await agent.get('/brokerage/unfiled')).body.contracts;
  expect([await unfiled(), await fileNumbers(next.broker)]).toEqual([[], []]);

  await former.broker.post('/contract/release', { contract_id });
  await next.broker.post('/brokerage/file', { contract_ids: [contract_id] });
  expect(await unfiled()).toMatchObject([{ contract_id }]);
  await agent.post('/brokerage/file', { contract_ids: [contract_id] });
  expect([await unfiled(), await fileNumbers(next.broker)]).toEqual([[], ['2027-0001']]);
  expect((await former.broker.get('/brokerage/log')).body.Items).toEqual([
    {
      file_number: '2027-0001',
      contract: null,
      release: { released_on: '2027-03-10', released_by: former.broker.email },
    },
  ]);
});

test('nobody joins uninvited or joins two, only brokers manage, and the last broker stays', async () => {
  const { broker, agent, brokerage_id, join } = await office();
  const stranger = await server.user('stranger');
  expect((await stranger.post('/brokerage/join', { brokerage_id })).status).toBe(403);
  await broker.post('/brokerage/invite', { email: rival.email });
  expect((await rival.post('/brokerage/join', { brokerage_id })).status).toBe(409);
  await join();

  const asAgent = [
    agent.post('/brokerage/invite', { email: stranger.email }),
    agent.patch('/brokerage/member', { email: agent.email, role: 'broker' }),
    agent.patch('/brokerage', { name: 'Mine' }),
    agent.post('/brokerage/leave', { brokerage_id, email: broker.email }),
    agent.get('/brokerage/contracts'),
    agent.get('/brokerage/log'),
    agent.get('/reports', { scope: 'brokerage' }),
  ];
  expect((await Promise.all(asAgent)).map(({ status }) => status)).toEqual(Array(7).fill(403));

  expect((await broker.post('/brokerage/leave', { brokerage_id })).status).toBe(409);
  const id = await agent.createContract();
  await broker.patch('/brokerage/member', { email: agent.email, role: 'broker' });
  expect((await broker.post('/brokerage/leave', { brokerage_id })).status).toBe(200);
  expect(await statusOf(broker, id)).toBe(403);
});

test('a review stands until an amendment, and cannot be given to terms that were not seen', async () => {
  const { broker, agent, join } = await office();
  await join();
  const contract_id = await agent.createContract();
  const { version } = await broker.readContract(contract_id);
  expect((await agent.post('/contract/review', { contract_id, version })).status).toBe(403);
  await broker.post('/contract/review', { contract_id, version, note: 'Complete' });
  await agent.editContract(contract_id, { steps: [{ step: 2, status: 'Completed' }] });
  expect((await agent.readContract(contract_id)).filing).toMatchObject({
    review_state: 'current',
    review: { by: broker.email, note: 'Complete' },
  });
  expect(await fileNumbers(broker, { review: 'needed' })).toEqual([]);

  await agent.post('/contract/amendment', {
    contract_id,
    version,
    sale_price: 1,
    signed_on: '2027-03-10',
    reason: 'Credit',
  });
  expect(await fileNumbers(broker, { review: 'outdated' })).toEqual(['2027-0001']);
  expect((await broker.post('/contract/review', { contract_id, version })).status).toBe(409);
  expect((await broker.get('/brokerage/log/export')).body).toContain(
    `,Changed since review,${broker.email},2027-03-10,`,
  );
});

test('a contract stays when its agent leaves, until it is reassigned or released', async () => {
  const { broker, agent, brokerage_id, join } = await office();
  await join();
  const [reassigned, released] = [await agent.createContract(), await agent.createContract()];
  await agent.post('/brokerage/leave', { brokerage_id });
  await agent.createContract();
  expect(await fileNumbers(broker)).toEqual(['2027-0001', '2027-0002']);

  expect(
    (await broker.post('/contract/reassign', { contract_id: reassigned, agent_email: rival.email })).status,
  ).toBe(400);
  await broker.post('/contract/reassign', { contract_id: reassigned, agent_email: broker.email });
  await broker.post('/contract/release', { contract_id: released });
  expect([
    await statusOf(agent, reassigned),
    await statusOf(agent, released),
    await statusOf(broker, released),
  ]).toEqual([403, 200, 403]);
  expect((await agent.get('/contract', { contract_id: reassigned, version: 1 })).status).toBe(403);
});

test('deleted contracts are found and restored by their agent and broker, and by nobody else', async () => {
  const { broker, agent, join } = await office();
  await join();
  const contract_id = await agent.createContract({ buyer_name: 'Elena Muñoz', buyer_email: rival.email });
  await agent.createContract();
  for (const restorer of [agent, broker]) {
    await agent.patch('/contract/archive', { contract_id });
    expect((await agent.get('/contracts', { archived: 'only' })).body.Items).toMatchObject([
      { contract_id, archived: true },
    ]);
    expect(await fileNumbers(broker, { archived: 'too', q: 'MUNOZ sample' })).toEqual(['2027-0001']);
    expect((await broker.get('/contract', { contract_id, archived: 'too' })).status).toBe(200);
    expect((await rival.get('/contract', { contract_id, archived: 'too' })).status).toBe(404);
    expect((await rival.post('/contract/restore', { contract_id })).status).toBe(403);
    await restorer.post('/contract/restore', { contract_id });
    expect(await statusOf(rival, contract_id)).toBe(200);
  }
});

test("no brokerage sees another's data", async () => {
  const { agent, join } = await office();
  await join();
  const contract_id = await agent.createContract({ address: '1 Private Way' });
  const mine = { agent: agent.email, scope: 'brokerage', figure: 'pending' };
  for (const path of [
    '/brokerage',
    '/brokerage/contracts',
    '/brokerage/log',
    '/brokerage/log/export',
    '/reports/contracts',
    '/reports/contracts/export',
  ]) {
    const { status, body } = await rival.get(path, mine);
    expect([status, JSON.stringify(body).includes('Private')], path).toEqual([200, false]);
  }
  expect((await rival.get('/reports/summary', mine)).body.pending.count).toBe(0);
  expect((await rival.get('/reports/summary', { agent: agent.email })).status).toBe(403);
  const commands = {
    review: { version: 1 },
    reassign: { agent_email: rival.email },
    release: {},
    restore: {},
  };
  for (const [command, fields] of Object.entries(commands))
    expect((await rival.post(`/contract/${command}`, { contract_id, ...fields })).status, command).toBe(403);
});

test('the worker finishes a filing that a crash cut off, leaving no gap and no second number', async () => {
  const { broker, agent, brokerage_id } = await office();
  const ids = [await agent.createContract(), await agent.createContract()];
  const { deps } = server.product;
  const actor = { kind: 'system' };
  // As far as a request had come: joined, the first contract filed, and its number issued but not assigned.
  const { state: brokerage } = await deps.brokerages.execute(brokerage_id, {
    actor,
    decide: (state) => acceptInvitation(state, { email: agent.email, bringing: ids }),
  });
  await deps.contracts.execute(ids[0], {
    actor,
    decide: (contract) => accept(...fileContract(contract, brokerage)),
  });
  await deps.registers.execute(brokerage_id, {
    actor,
    decide: (register) => issueFileNumbers(register, [{ contractId: ids[0], year: '2027' }]),
  });

  await deps.views.reach(await deps.store.head(), 30_000);
  await filingJob(deps).run(new AbortController().signal);
  await deps.views.reach(await deps.store.head(), 30_000);
  expect(await fileNumbers(broker)).toEqual(['2027-0001', '2027-0002']);
  expect(await deps.registers.events(brokerage_id)).toHaveLength(2);
});

test.each([{ sale_price: 900_000 }, { closing_date: '2027-05-10' }])(
  'a review does not survive the correction %j',
  async (correction) => {
    const { broker, agent, join } = await office();
    await join();
    const contract_id = await agent.createContract({ sale_price: 200_000 });
    const { version } = await broker.readContract(contract_id);
    await broker.post('/contract/review', { contract_id, version });
    await agent.editContract(contract_id, correction);
    expect(await fileNumbers(broker, { review: 'outdated' })).toEqual(['2027-0001']);
    expect((await broker.post('/contract/review', { contract_id, version })).status).toBe(409);
  },
);

test("a report's CSV says which moment and period it shows", async () => {
  const { body } = await rival.get('/reports/export', { as_of: '2027-03-01T00:00:00Z', from: '2027-01-01' });
  expect(body).toContain(
    '\r\nShown,As known at 2027-03-01T00:00:00.000Z,,,,\r\nShown,Period from 2027-01-01 to any day,,,,\r\n',
  );
});

test('an import files what was open when the agent joined, and keeps private what had ended', async () => {
  const { broker, agent, join } = await office();
  await join();
  const rows = [
    'Address,City,State,Zip,Acceptance Date,Closing Date,Status,Cancelled On',
    '1 Closed Before St,Mesa,AZ,85201,2026-05-01,2026-06-01,Closed,',
    '2 Cancelled Before St,Mesa,AZ,85201,2027-02-01,2027-04-01,Cancelled,2027-03-09',
    '3 Cancelled Whenever St,Mesa,AZ,85201,2027-02-01,2027-04-01,Cancelled,',
    '4 Open St,Mesa,AZ,85201,2027-02-01,2027-04-01,Pending,',
    '5 Closed Since St,Mesa,AZ,85201,2027-02-01,2027-03-10,Closed,',
    '6 Unsaid St,Mesa,AZ,85201,2025-03-01,2025-04-09,,',
  ];
  const response = await fetch(`${server.url}/api/import`, {
    method: 'POST',
    headers: { authorization: agent.tokens.IdToken, 'content-type': 'application/octet-stream' },
    body: rows.join('\n'),
  });
  const imported = (await response.json()).rows;
  const statuses = await Promise.all(imported.map(({ contract_id }) => statusOf(broker, contract_id)));
  expect(statuses).toEqual([403, 403, 403, 200, 200, 403]);
  expect(imported.map(({ notes }) => notes.some((note) => note.includes('stays private')))).toEqual(
    statuses.map((status) => status === 403),
  );
  expect(await fileNumbers(broker)).toEqual(['2027-0001', '2027-0002']);
});

test("a broker's import skips a deal that another agent has on file for that side, and an agent's learns nothing", async () => {
  const { broker, agent, join } = await office();
  await join();
  async function importAs(user, ...rows) {
    const response = await fetch(`${server.url}/api/import`, {
      method: 'POST',
      headers: { authorization: user.tokens.IdToken, 'content-type': 'application/octet-stream' },
      body: ['Address,Side,City,State,Zip,Acceptance Date,Closing Date']
        .concat(rows.map((row) => `${row},Mesa,AZ,85201,2027-03-01,2027-04-01`))
        .join('\n'),
    });
    return (await response.json()).rows;
  }
  await importAs(agent, '1 Same St,Buyer', '2 In House St,Buyer');
  expect(
    await importAs(broker, '1 Same Street,Buyer', '2 In House St,Seller', '3 Own St,Buyer'),
  ).toMatchObject([
    {
      outcome: 'duplicate',
      notes: [expect.stringMatching(/^Another agent's file 2027-000[12] is this deal/)],
    },
    { outcome: 'imported' },
    { outcome: 'imported' },
  ]);
  const [row] = await importAs(agent, '3 Own St,Buyer');
  expect([row.outcome, row.notes.join()]).toEqual(['imported', expect.not.stringContaining('file')]);
});

test('a sale that closed before the agent joined stays private, though a step is still open', async () => {
  const { broker, agent, join } = await office();
  const dates = { contract_acceptance_date: '2026-05-01', closing_date: '2026-06-01' };
  const { steps } = await rival.readContract(await rival.createContract(dates));
  const { step_id } = steps.find(({ role }) => role === 'closing');
  const closed = { ...dates, steps: [{ step_id, status: 'Completed', completed_on: '2026-06-01' }] };
  const [, open] = [await agent.createContract(closed), await agent.createContract()];
  expect((await agent.get('/brokerage/unfiled')).body.contracts).toMatchObject([{ contract_id: open }]);
  await join();
  expect(await statusOf(broker, await agent.createContract(closed))).toBe(403);
});

test('two processes cannot put one person in two brokerages', async () => {
  const other = await startProduct({ env: server.env, only: 'api' });
  onTestFinished(other.stop);
  for (let round = 0; round < 5; round++) {
    const { agent, join } = await office();
    await rival.post('/brokerage/invite', { email: agent.email });
    const { brokerage_id } = (await rival.get('/brokerage')).body.brokerage;
    const there = await other.signIn(agent.email);
    const replies = await Promise.all([join(), there.post('/brokerage/join', { brokerage_id })]);
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  }
});

test('a contract is filed although the views have yet to hear of the brokerage', async () => {
  const lagging = await startProduct({ only: 'api' });
  onTestFinished(lagging.stop);
  lagging.product.deps.views.reach = async () => false;
  const broker = await lagging.user('broker');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  expect((await broker.post('/brokerage', { name: 'Second Realty' })).status).toBe(409);
  const { filing } = await broker.readContract(await broker.createContract());
  expect(filing).toMatchObject({
    brokerage_name: 'Sample Realty',
    file_number: expect.stringMatching(/-0001$/),
  });
  expect(await lagging.db.selectFrom('brokerage_members').selectAll().execute()).toEqual([]);
});

test('a stored second membership ends, so that it cannot take over from the first', async () => {
  const [first, second] = [await office(), await office()];
  const { agent } = first;
  await first.join();
  await second.broker.post('/brokerage/invite', { email: agent.email });
  const { deps } = server.product;
  await deps.brokerages.execute(second.brokerage_id, {
    actor: { kind: 'user', email: agent.email },
    decide: (state) => acceptInvitation(state, { email: agent.email, bringing: [] }),
  });
  await deps.views.reach(await deps.store.head(), 30_000);
  await secondMembershipsJob(deps).run(new AbortController().signal);

  expect((await agent.get('/brokerage')).body.brokerage.brokerage_id).toBe(first.brokerage_id);
  await agent.post('/brokerage/leave', { brokerage_id: first.brokerage_id });
  expect(await statusOf(second.broker, await agent.createContract())).toBe(403);
});

test('reassigning tells both agents, and the former one nothing that came later', async () => {
  const { broker, agent, brokerage_id, join } = await office();
  const heir = await server.user('heir');
  await broker.post('/brokerage/invite', { email: heir.email });
  await Promise.all([join(), heir.post('/brokerage/join', { brokerage_id })]);
  const contract_id = await agent.createContract({ address: '7 Handover Ln' });
  await broker.post('/contract/reassign', { contract_id, agent_email: heir.email, reason: 'A complaint' });

  const about = async ({ email }) =>
    (await readMail(server.mailFolder, email)).filter(({ subject }) => subject.includes('7 Handover Ln'));
  await expect
    .poll(async () => [...(await about(agent)), ...(await about(heir))], { timeout: 20_000 })
    .toHaveLength(2);
  const [[former], [next]] = [await about(agent), await about(heir)];
  expect(former.subject).toMatch(/was reassigned$/);
  expect(former.text).toContain(heir.email);
  expect(former.text).not.toMatch(new RegExp(`${contract_id}|A complaint`));
  expect(next.text).toContain(`${server.url}/contract-details/${contract_id}`);
  expect(await about(broker)).toEqual([]);
});

test('brokers hear who joins and leaves, and a member hears of their removal, but nobody of their own act', async () => {
  const { broker, agent, brokerage_id, join } = await office();
  const removed = await server.user('removed');
  const heard = async ({ email }) =>
    (await readMail(server.mailFolder, email))
      .map(({ subject }) => subject)
      .filter((subject) => subject.endsWith('your brokerage'))
      .sort();
  await broker.post('/brokerage/invite', { email: removed.email });
  await Promise.all([join(), removed.post('/brokerage/join', { brokerage_id })]);
  await expect.poll(() => heard(broker), { timeout: 20_000 }).toHaveLength(2);

  await broker.post('/brokerage/leave', { brokerage_id, email: removed.email });
  await agent.post('/brokerage/leave', { brokerage_id });
  await expect
    .poll(() => Promise.all([broker, agent, removed].map(heard)), { timeout: 20_000 })
    .toEqual([
      [
        `${agent.email} is no longer in your brokerage`,
        `${agent.email} joined your brokerage`,
        `${removed.email} joined your brokerage`,
      ],
      [],
      ['You were removed from your brokerage'],
    ]);
});
