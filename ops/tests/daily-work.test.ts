import { readFile } from 'node:fs/promises';
import ICAL from 'ical.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { feedStepsOf } from '#projections/daily-work/feed-steps.ts';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { ENDED_FEED } from '../testing/links.ts';
import { startProduct } from '../testing/product.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const feedUrlOf = async (user) => (await user.get('/calendar')).body.url;

async function eventsAt(url) {
  const calendar = new ICAL.Component(ICAL.parse(await (await fetch(url)).text()));
  return calendar.getAllSubcomponents('vevent').map((event) => new ICAL.Event(event));
}

test('the feed has a whole day for each open step, whose event moves with its date', async () => {
  const agent = await server.user('agent');
  const address = '1 Semi;colon, Back\\slash END:VEVENT Zoë 🏠 and so long that its line has to be folded';
  const id = await agent.createContract({ address });
  const url = await feedUrlOf(agent);
  const events = await eventsAt(url);
  expect(events.map((event) => [event.summary, String(event.startDate)])).toEqual(
    (await agent.get('/tasks')).body.Items.map((task) => [`${task.title} · ${address}`, task.due_date]),
  );
  expect([events[0].startDate, events[0].endDate].map(String)).toEqual(['2027-03-02', '2027-03-03']);

  await agent.editContract(id, {
    steps: [
      { step: 2, due_date: '2027-02-28' },
      { step: 3, status: 'Completed' },
    ],
  });
  const [moved, ...others] = await eventsAt(url);
  expect([moved.uid, String(moved.startDate), String(moved.endDate)]).toEqual([
    events[0].uid,
    '2027-02-28',
    '2027-03-01',
  ]);
  expect(moved.sequence).toBeGreaterThan(events[0].sequence);
  expect(others).toHaveLength(10);
});

test("a cut-off is an event at that instant on the property's clock", async () => {
  const agent = await server.user('agent');
  const terms = { 'seller-disclosure': { omit: true }, survey: { omit: true }, inspection: { days: 13 } };
  await agent.createContract({ state: 'TX', zipcode: '78704', plan: 'texas', financing: 'cash', terms });
  const option = (await eventsAt(await feedUrlOf(agent))).find((event) =>
    event.summary.startsWith('Option period'),
  );
  expect([option.startDate, option.endDate].map(String)).toEqual(Array(2).fill('2027-03-14T22:00:00Z'));
  // RFC 5545, 3.8.2.2: a DTEND must be later than its DTSTART.
  expect(option.component.hasProperty('dtend')).toBe(false);
});

test('an empty feed still has the one component that RFC 5545 asks for, and shows no event', async () => {
  const text = await (await fetch(await feedUrlOf(await server.user('agent')))).text();
  const components = new ICAL.Component(ICAL.parse(text)).getAllSubcomponents();
  expect(components.map(({ name }) => name)).toEqual(['vtimezone']);
  expect(new ICAL.Timezone(components[0]).utcOffset(ICAL.Time.fromDateString('2027-07-01'))).toBe(0);
  expect(text).toMatch(/^(.{1,75}\r\n)+$/);
});

test('a feed that is too long keeps the steps nearest to today', async () => {
  const agent = await server.user('agent');
  await agent.createContract({ contract_acceptance_date: '2020-03-01', closing_date: '2020-04-09' });
  const id = await agent.createContract();
  const deps = { ...server.product.deps, clock: () => '2027-03-02T15:00:00.000Z' };
  const steps = await feedStepsOf(deps, agent.email, 12);
  expect(steps.map(({ contract_id }) => contract_id)).toEqual(Array(12).fill(id));
});

test('robots.txt lets a calendar service fetch a feed, which asks not to be indexed', async () => {
  const url = await feedUrlOf(await server.user('agent'));
  const robots = await readFile(new URL('../../web/public/robots.txt', import.meta.url), 'utf8');
  const rules = [...robots.matchAll(/^(Allow|Disallow): (.*)$/gm)];
  // Some readers take the first rule that matches, and others the longest.
  const verdicts = (path) => {
    const matching = rules.filter(([, , start]) => path.startsWith(start));
    return [matching[0], matching.toSorted((one, other) => other[2].length - one[2].length)[0]].map(
      (rule) => rule?.[1] ?? 'Allow',
    );
  };
  expect(verdicts(new URL(url).pathname)).toEqual(['Allow', 'Allow']);
  expect(verdicts('/link/calendar/token/deadlines.ics')).toEqual(['Allow', 'Allow']);
  expect(verdicts('/api/contracts')).toEqual(['Disallow', 'Disallow']);
  expect((await fetch(url)).headers.get('x-robots-tag')).toBe('noindex');
});

test('a feed and a search hold what their owner may see, and lose it when they are removed', async () => {
  const [agent, coordinator, buyer, named] = await Promise.all(
    ['agent', 'coordinator', 'buyer', 'named'].map((who) => server.user(who)),
  );
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  const contract_id = await agent.createContract({
    buyer_name: 'Elena Muñoz',
    buyer_email: buyer.email,
    txn_coordinator_email: named.email,
  });
  const { steps, version } = await agent.readContract(contract_id);
  await agent.call('PUT', '/contract/steps', {
    contract_id,
    version,
    steps: steps.map((step) => (step.step === 13 ? { ...step, audience: 'team' } : step)),
  });
  const seen = () =>
    Promise.all(
      [coordinator, buyer, named].map(async (user) => [
        (await eventsAt(await feedUrlOf(user))).length,
        (await user.get('/search', { q: 'munoz 4120' })).body.Items.map((item) => item.steps_total),
      ]),
    );
  expect(await seen()).toEqual([
    [12, [13]],
    [11, [12]],
    [0, []],
  ]);
  const matched = async (q) =>
    (await agent.get('/search', { q })).body.Items[0].matched.map(({ role }) => role);
  expect([await matched('munoz 4120'), await matched('4120')]).toEqual([['Buyer'], []]);
  expect((await agent.get('/search', { q: '%' })).body.Items).toEqual([]);

  await agent.patch('/sub-users', { subscription_users: [] });
  await agent.editContract(contract_id, { buyer_email: null });
  expect(await seen()).toEqual(Array(3).fill([0, []]));
});

test('a feed keeps its address until it is revoked, and the address reaches no log', async () => {
  const agent = await server.user('agent');
  const url = await feedUrlOf(agent);
  expect(await feedUrlOf(agent)).toBe(url);
  const { url: next } = (await agent.post('/calendar/revoke')).body;
  const statuses = await Promise.all(
    [url, next, url.replace(/calendar\/[^/]+/, 'calendar/%00')].map(
      async (each) => (await fetch(each)).status,
    ),
  );
  expect(statuses).toEqual([200, 200, 404]);
  expect((await eventsAt(url)).map(({ summary }) => summary)).toEqual(ENDED_FEED);
  expect(await eventsAt(next)).toEqual([]);
  expect(server.log.join('')).not.toContain(next.split('/').at(-2));
});

test("a coordinator's one digest covers all of their agents", async () => {
  const coordinator = await server.user('coordinator');
  for (const address of ['1 First St', '2 Second St']) {
    const agent = await server.user('agent');
    await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
    await agent.createContract({ address });
  }
  await server.product.remind('2027-03-02T15:00:00.000Z');
  const digests = (await readMail(server.mailFolder, coordinator.email)).filter(({ text }) =>
    text.includes('Your reminders'),
  );
  expect(digests.map(({ text }) => text.match(/\d (First|Second) St/g).sort())).toEqual([
    ['1 First St', '2 Second St'],
  ]);
});

test("the preview of a request and its late answer, in one save, holds the buyer to the answer's real due date", async () => {
  const agent = await server.user('agent');
  const dates = { contract_acceptance_date: '2026-12-14', closing_date: '2027-01-29' };
  const contract_id = await agent.createContract({ plan: 'arizona', ...dates });
  const steps = [
    { step_id: 'repair-request', status: 'Completed', completed_on: '2026-12-20' },
    { step_id: 'seller-response', status: 'Completed', completed_on: '2026-12-28' },
  ];
  expect((await agent.post('/contract/preview', { contract_id, steps })).body.offers).toMatchObject([
    { step_id: 'seller-response', after: '2026-12-25' },
    { step_id: 'buyer-response', after: '2026-12-30' },
  ]);
});
