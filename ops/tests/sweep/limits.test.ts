// Each stated limit, at its number and one past it. The numbers are the docs', typed again on purpose.

import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { inviteMember } from '#domain/brokerages/membership.ts';
import { accept } from '#domain/decision.ts';
import { feedStepsOf } from '#projections/daily-work/feed-steps.ts';
import { SAMPLE_CONTRACT } from '../../testing/client.ts';
import { listenAs } from '../../testing/live.ts';
import { uniqueEmail } from '../../testing/product.ts';
import { contractPdf } from '../../testing/signed-files.ts';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';
import { branchesOf } from './testing/openapi.ts';
import { isFreeText, withField } from './testing/values.ts';

const office = useOffice();
const { people } = office;
const { example } = useExamples(office);

const MB = 1024 * 1024;
const x = (length) => 'x'.repeat(length);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const outcomeOf = ({ status }) => (status < 300 ? 'taken' : status);

async function send(route, changes, deal = undefined) {
  const request = await example(route, deal);
  for (const [part, given] of Object.entries(changes))
    request[part] = Buffer.isBuffer(given) ? given : { ...request[part], ...given };
  return office.send(route, request);
}

const create = (body) => send('POST /contract', { body });
const onDeal = (route, bodyOf) => async (count) =>
  send(route, { body: bodyOf(count) }, await office.newDeal());

/** The example's steps, and more up to a count. */
async function withSteps(route, count) {
  const request = await example(route, await office.newDeal());
  const { steps } = request.body;
  const timing = { anchor: 'acceptance', days: 1, rule: 'calendar' };
  const extra = (index) => ({
    [route === 'POST /plan' ? 'id' : 'step_id']: `extra-${index}`,
    title: `Extra ${index}`,
    timing,
  });
  request.body.steps = steps.toSpliced(1, 0, ...times(count - steps.length, extra));
  return office.send(route, request);
}

function identity(operation, body) {
  const header = {
    'content-type': 'application/x-amz-json-1.1',
    'x-amz-target': `AWSCognitoIdentityProviderService.${operation}`,
  };
  return office.send('POST /identity/', { root: '', header, body });
}

const padded = (value, bytes) => Buffer.from(JSON.stringify(value).padEnd(bytes));
const HEADINGS = 'Address,City,State,Zip,Acceptance date,Closing date';
const DEAL = '1 Main St,Mesa,AZ,85201,2027-03-01,2027-04-09';
const tryImport = (text) => send('POST /import', { query: { dry_run: true }, body: Buffer.from(text) });

test.each([
  [
    '1 MB of JSON',
    MB,
    413,
    (bytes) =>
      send('POST /contract', {
        header: { 'content-type': 'application/json' },
        body: padded(SAMPLE_CONTRACT, bytes),
      }),
  ],
  [
    '16 kB to the identity endpoint',
    16_384,
    413,
    (bytes) => identity('GetUser', padded(people.agent.tokens, bytes)),
  ],
  [
    '256 characters in a password',
    256,
    400,
    (length) =>
      identity('SignUp', {
        ClientId: 'closingcountdown',
        Username: uniqueEmail('new'),
        Password: `A1${x(length - 2)}`,
      }),
  ],
  [
    '255 characters in an Idempotency-Key',
    255,
    400,
    (length) => send('POST /contract', { header: { 'idempotency-key': x(length) } }),
  ],
  [
    "2,000 characters in a webhook's address",
    2000,
    400,
    (length) => send('POST /webhooks', { body: { url: 'https://crm.example/'.padEnd(length, 'x') } }),
  ],
  [
    '10 webhooks',
    10,
    409,
    async (count) => {
      const request = await example('POST /webhooks');
      for (let added = 1; added < count; added++) await office.must(request.by, 'POST /webhooks', request);
      return office.send('POST /webhooks', request);
    },
  ],
  ['200 characters in an address', 200, 400, (length) => create({ address: x(length) })],
  ['200 characters in a name', 200, 400, (length) => create({ buyer_name: x(length) })],
  [
    '5,000 characters in a comment',
    5000,
    400,
    onDeal('PATCH /contract', (length) => ({ steps: [{ step: 2, comments: x(length) }] })),
  ],
  [
    '5,000 characters in a note',
    5000,
    400,
    onDeal('PATCH /contract', (length) => ({ steps: [{ step: 2, internal_note: x(length) }] })),
  ],
  [
    '5,000 characters in a reason',
    5000,
    400,
    onDeal('POST /contract/amendment', (length) => ({ reason: x(length) })),
  ],
  [
    '10,000 characters in a message',
    10_000,
    400,
    onDeal('POST /contract/message', (length) => ({ body: x(length) })),
  ],
  [
    '1,000 characters to a friend',
    1000,
    400,
    (length) => send('POST /invitations', { body: { message: x(length) } }),
  ],
  [
    'dates from 1990',
    0,
    400,
    (past) => create({ contract_acceptance_date: past ? '1989-12-31' : '1990-01-01' }),
  ],
  ['dates to 2100', 0, 400, (past) => create({ closing_date: past ? '2101-01-01' : '2100-12-31' })],
  ['730 days in a count', 730, 400, (days) => send('GET /deadline', { query: { days } })],
  ['730 days back', 730, 400, (days) => send('GET /deadline', { query: { days: -days } })],
  ['1,000 rows in a page', 1000, 400, (limit) => send('GET /contracts', { query: { limit } })],
  ['200 steps on a contract', 200, 400, (count) => withSteps('PUT /contract/steps', count)],
  ['200 steps in a plan', 200, 400, (count) => withSteps('POST /plan', count)],
  [
    '100 items on a checklist',
    100,
    400,
    (count) =>
      send('PUT /brokerage/checklist', {
        body: { items: times(count, (index) => ({ item_id: `${index}`, name: 'Levee', states: ['LA'] })) },
      }),
  ],
  [
    '60 days for a review',
    60,
    400,
    (review_days) => send('PATCH /brokerage/policy', { body: { review_days } }),
  ],
  [
    '50 years to keep a file',
    50,
    400,
    (keep_years) => send('PATCH /brokerage/policy', { body: { keep_years } }),
  ],
  [
    '4 people on a team',
    4,
    400,
    (count) =>
      send('PATCH /sub-users', { body: { subscription_users: times(count, () => uniqueEmail('member')) } }),
  ],
  [
    '1,000 contracts switched at once',
    1000,
    400,
    onDeal('POST /contracts/client-reminders', (count) => ({
      contract_ids: Array(count).fill(randomUUID()),
    })),
  ],
  [
    '500 rows as JSON',
    500,
    400,
    (count) =>
      send('POST /import/rows', {
        query: { dry_run: true },
        body: { rows: times(count, (line) => ({ line: line + 1, values: {} })) },
      }),
  ],
  [
    '1,000 columns in an import',
    1000,
    413,
    (count) => tryImport(`${HEADINGS}\n${DEAL}${',x'.repeat(count - 6)}`),
  ],
  [
    '200 pages in a contract',
    200,
    400,
    async (pages) => send('POST /contract/read', { body: await contractPdf(pages) }),
  ],
  [
    '50 MB in a contract',
    50 * MB,
    413,
    async (bytes) => send('POST /contract/read', { body: Buffer.concat([await contractPdf()], bytes) }),
  ],
  [
    '20 MB in a seal',
    20 * MB,
    413,
    async (bytes) => {
      const request = await example('POST /brokerage/seal/check');
      return send('POST /brokerage/seal/check', {
        ...request,
        body: padded(JSON.parse(request.body), bytes),
      });
    },
  ],
  [
    '10 MB in an import',
    10 * MB,
    413,
    (bytes) => tryImport(`${HEADINGS},Remarks${`\n${DEAL},${x(MB / 2)}`.repeat(20)}`.slice(0, bytes)),
  ],
])('%s', async (_, limit, refusal, attempt) => {
  const at = await attempt(limit);
  expect(outcomeOf(at), at.text.slice(0, 300)).toBe('taken');
  expect(outcomeOf(await attempt(limit + 1))).toBe(refusal);
});

// One past each of these is in requests.system.test.ts.
test('every length that the OpenAPI document allows a text is taken', async () => {
  const deal = await office.newDeal();
  const refused = [];
  for (const [route, { fields }] of Object.entries(office.routes)) {
    // The message to support has a test of its own, and a discount code must be one that Stripe knows.
    const bounded = fields.filter((field) => isFreeText(field) && branchesOf(field.schema)[0].maxLength);
    if (bounded.length === 0 || ['POST /contact', 'POST /stripepaymentintent'].includes(route)) continue;
    const longest = (request, field) => withField(request, field, x(branchesOf(field.schema)[0].maxLength));
    const reply = await office.send(route, bounded.reduce(longest, await example(route, deal)));
    if (reply.status >= 300) refused.push(`${route}: ${reply.text}`);
  }
  expect(refused).toEqual([]);
});

// The stores' suite tries this one to the byte.
test('900 kB of events in one request', async () => {
  const { contract_id } = (await withSteps('PUT /contract/steps', 200)).json;
  const notes = (count) => ({
    by: people.agent,
    body: { contract_id, steps: times(count, (index) => ({ step: index + 1, comments: x(5000) })) },
  });
  expect(outcomeOf(await office.send('PATCH /contract', notes(181)))).toBe(413);
  expect(outcomeOf(await office.send('PATCH /contract', notes(150)))).toBe('taken');
});

test('16 kB of address and headers, past which the answer is still in the documented shape', async () => {
  const ask = (length) => office.send('GET /health', { query: { padding: x(length) } });
  expect(await ask(16_500)).toMatchObject({
    status: 413,
    headers: { connection: 'close' },
    json: { error: expect.any(String) },
  });
  expect((await ask(16_200)).status).toBe(200);
});

test('500 missed events that a live stream names', async () => {
  const { contract_id } = (await withSteps('PUT /contract/steps', 200)).json;
  const since = await office.server.product.deps.store.head();
  const comment = (count) =>
    people.agent.editContract(contract_id, {
      steps: times(count, (index) => ({ step: index + 1, comments: randomUUID() })),
    });
  const mustAskForEverything = async () =>
    (await (await listenAs(office.server.url, people.agent, since)).next()).everything;
  for (const count of [200, 200, 100]) await comment(count);
  expect(await mustAskForEverything()).toBe(false);
  await comment(1);
  expect(await mustAskForEverything()).toBe(true);
});

test('5,000 events in a calendar feed', async () => {
  const { plan_id } = (await withSteps('POST /plan', 200)).json;
  await Promise.all(times(26, () => people.agent.createContract({ plan: plan_id })));
  expect(await feedStepsOf(office.server.product.deps, people.agent.email)).toHaveLength(5000);
});

test('50 people on a contract', async () => {
  const contract_id = await people.agent.createContract({ buyer_name: 'A fixed card counts' });
  const add = (index) =>
    people.agent.post('/contract/people', { contract_id, role: 'other', name: `Guest ${index}` });
  expect(new Set((await Promise.all(times(49, add))).map(outcomeOf))).toEqual(new Set(['taken']));
  expect((await add(50)).body.error).toBe('A contract can have at most 50 people');
});

test.each([
  [
    'to-dos',
    'POST /contract/todo',
    'TodoAdded',
    { title: 'One more', dueDate: null, assignee: 'a@example.com' },
  ],
  ['notes', 'POST /contract/note', 'NoteWritten', { text: 'One more', author: 'a@example.com' }],
])('500 %s on a contract', async (name, route, type, data) => {
  const deal = await office.newDeal();
  const event = () => ({ type, data: { ...data, todoId: randomUUID(), noteId: randomUUID() } });
  await office.server.product.deps.activities.execute(deal, {
    actor: { kind: 'system' },
    decide: () => accept(...times(499, event)),
  });
  expect(outcomeOf(await send(route, {}, deal))).toBe('taken');
  expect((await send(route, {}, deal)).json.error).toBe(`A contract can have at most 500 ${name}`);
});

test('1,000 messages on a contract', async () => {
  const deal = await office.newDeal();
  const copy = {
    sender: 'a@example.com',
    personId: 'agent',
    name: null,
    email: null,
    subject: 'Hi',
    text: 'Hi',
  };
  const event = () => ({
    type: 'MessageCopied',
    data: { ...copy, messageId: randomUUID(), templateId: null, draftId: null },
  });
  await office.server.product.deps.activities.execute(deal, {
    actor: { kind: 'system' },
    decide: () => accept(...times(999, event)),
  });
  const write = () => send('POST /contract/message', {}, deal);
  expect(outcomeOf(await write())).toBe('taken');
  expect((await write()).json.error).toBe('A contract can have at most 1,000 messages');
});

test('100 appointments on a contract', async () => {
  const deal = await office.newDeal();
  const details = { title: 'Visit', date: '2027-03-09', time: '10:00', minutes: 60, place: null, people: [] };
  const event = () => ({ type: 'AppointmentBooked', data: { ...details, appointmentId: randomUUID() } });
  await office.server.product.deps.activities.execute(deal, {
    actor: { kind: 'system' },
    decide: () => accept(...times(99, event)),
  });
  const book = () => send('POST /contract/appointment', {}, deal);
  expect(outcomeOf(await book())).toBe('taken');
  expect((await book()).json.error).toBe('A contract can have at most 100 appointments');
});

test('100 saved plans', async () => {
  const { body } = await example('POST /plan');
  const agent = await office.server.user('planner');
  const save = (index) => agent.post('/plan', { name: `Plan ${index}`, steps: body.steps });
  await Promise.all(times(99, save));
  expect([outcomeOf(await save(100)), outcomeOf(await save(101))]).toEqual(['taken', 400]);
});

test('1,000 members and invitations in a brokerage', () => {
  const broker = { email: 'broker@example.com', role: 'broker' };
  const invitee = (index) => ({ email: `agent${index}@example.com`, role: 'agent' });
  const invite = (count) =>
    inviteMember({ members: [broker], invitations: times(count - 2, invitee) }, invitee(-1), broker.email).ok;
  expect([invite(1000), invite(1001)]).toEqual([true, false]);
});

test('20 contracts found by a search, and 6 people offered for a name', async () => {
  const agent = await office.server.user('searcher');
  const add = (index) =>
    agent.createContract({ buyer_name: `Quincy ${index}`, buyer_email: `q${index}@example.com` });
  const [contract_id] = await Promise.all(times(21, add));
  expect((await agent.get('/search', { q: 'Quincy' })).body.Items).toHaveLength(20);
  expect((await agent.get('/people/suggestions', { contract_id, q: 'Qu' })).body.Items).toHaveLength(6);
});

test('30 calls a minute on a route that asks Stripe', async () => {
  const agent = await office.server.user('payer');
  const replies = await Promise.all(times(31, () => agent.post('/subscription')));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(30).fill(200), 429]);
});
