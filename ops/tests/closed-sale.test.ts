// A sale closes with its closing step, though the status waits for every other step.
import ICAL from 'ical.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct } from '../testing/product.ts';

const NOW = '2027-04-20T15:00:00.000Z';
let server;
beforeAll(async () => {
  server = await startProduct({ clock: () => NOW });
});
afterAll(() => server.stop());

/** Its closing date was April 9. Every step is done on its due date, but for those named. */
async function dealWithOpen(open, fields = {}) {
  const [agent, buyer] = await Promise.all([server.user('agent'), server.user('buyer')]);
  const id = await agent.createContract({ buyer_email: buyer.email, sale_price: 500_000, ...fields });
  const { steps, people } = await agent.readContract(id);
  const { body: link } = await agent.post('/contract/links', {
    contract_id: id,
    person_id: people[0].person_id,
  });
  const earlier = await (await fetch(link.url)).text();
  await agent.editContract(id, {
    steps: steps
      .filter(({ step_id }) => !open.includes(step_id))
      .map(({ step_id, due_date }) => ({ step_id, status: 'Completed', completed_on: due_date })),
  });
  const page = await (await fetch(link.url)).text();
  const calendar = await (await fetch(server.url + /\/link\/calendar\/[^"]+/.exec(earlier)[0])).text();
  await server.product.remind(NOW);
  const digestOf = async ({ email }) =>
    (await readMail(server.mailFolder, email)).find(({ text }) => text.includes('Your reminders'))?.text;
  const listed = async (user, role) => (await user.get('/contracts', { role })).body.Items[0];
  return { id, agent, buyer, page, calendar, digestOf, listed };
}

async function feedOf(user) {
  const text = await (await fetch((await user.get('/calendar')).body.url)).text();
  return new ICAL.Component(ICAL.parse(text))
    .getAllSubcomponents('vevent')
    .map((each) => new ICAL.Event(each));
}

test('with steps still open, the record, lists, tasks, feed, digest and exports say that it closed', async () => {
  const { id, agent, digestOf, listed } = await dealWithOpen(['review']);
  const closed = { contract_status: 'Pending', closed_on: '2027-04-09' };
  expect(await agent.readContract(id)).toMatchObject(closed);
  expect(await listed(agent, 'agent_email')).toMatchObject({ ...closed, steps_overdue: 1 });
  expect((await agent.get('/tasks')).body.Items).toMatchObject([{ overdue: true, closed_on: '2027-04-09' }]);
  expect((await feedOf(agent))[0].description).toContain('The sale closed on Apr 09, 2027');
  expect(await digestOf(agent)).toContain('Closed on Friday, Apr 9');
  expect((await agent.get('/contracts/export')).body.match(/2027-04-09/g)).toHaveLength(3);

  await agent.editContract(id, { steps: [{ step_id: 'closing', status: 'In-progress' }] });
  expect((await listed(agent, 'agent_email')).closed_on).toBe(null);
});

test('reports count it as closed, on its day, and no longer as ahead', async () => {
  const { agent } = await dealWithOpen(['review']);
  expect((await agent.get('/reports', { from: '2027-04-09', to: '2027-04-09' })).body).toMatchObject({
    pending: { count: 0 },
    closed: { count: 1, volume: 500_000 },
    closings_ahead: [],
    days_to_close: { median: 39 },
  });
  expect((await agent.get('/reports/contracts', { figure: 'closed' })).body.Items).toHaveLength(1);
});

test('its buyer reads that it closed, and hears of nothing that led up to it', async () => {
  const { buyer, page, calendar, digestOf, listed } = await dealWithOpen(['walkthrough', 'review']);
  expect(page).toContain('<strong>Closed</strong> on Friday, Apr 9');
  expect(page).not.toMatch(/past the closing|Was due|next step|<li data-state="overdue"/);
  expect(await listed(buyer, 'buyer_email')).toMatchObject({
    closed_on: '2027-04-09',
    steps_done: 11,
    steps_overdue: 0,
    next_step: null,
  });
  expect(await digestOf(buyer)).toBeUndefined();
  expect(await feedOf(buyer)).toEqual([]);
  const components = new ICAL.Component(ICAL.parse(calendar)).getAllSubcomponents();
  expect(components.map(({ name }) => name)).toEqual(['vtimezone']);
});

test("before the closing too, the agent's own step is overdue only to the team", async () => {
  const { agent, buyer, page, digestOf, listed } = await dealWithOpen(['closing', 'review']);
  expect(page.match(/<li data-state="overdue"/g)).toHaveLength(1);
  expect((await listed(agent, 'agent_email')).steps_overdue).toBe(2);
  expect((await listed(buyer, 'buyer_email')).steps_overdue).toBe(1);
  expect(await digestOf(agent)).toContain('Request a review');
  expect(await digestOf(buyer)).toContain('Recording Confirmation');
  expect(await digestOf(buyer)).not.toContain('Request a review');
});

test.each([
  ['is no reason to mail a client, and not their next step, once it is late', '2027-04-19', null, false],
  ['is due like any other until then', '2027-04-20', 'Send the gift', true],
])("the agent's own step %s", async (_name, due_date, next, isMailed) => {
  const [agent, buyer] = await Promise.all([server.user('agent'), server.user('buyer')]);
  const dates = { contract_acceptance_date: '2027-04-01', closing_date: '2027-06-01' };
  const contract_id = await agent.createContract({ buyer_email: buyer.email, ...dates });
  const { steps, version } = await agent.readContract(contract_id);
  const gift = {
    step_id: 'gift',
    title: 'Send the gift',
    responsible: 'agent',
    audience: 'everyone',
    timing: null,
    due_date,
  };
  const kept = steps.filter(({ role }) => role === 'acceptance' || role === 'closing');
  expect((await agent.put('/contract/steps', { contract_id, version, steps: [...kept, gift] })).status).toBe(
    200,
  );

  const [listed] = (await buyer.get('/contracts', { role: 'buyer_email' })).body.Items;
  expect([listed.steps_overdue, listed.next_step.title]).toEqual([0, next ?? kept[1].title]);
  await server.product.remind(NOW);
  expect(await readMail(server.mailFolder, buyer.email)).toHaveLength(Number(isMailed));
});
