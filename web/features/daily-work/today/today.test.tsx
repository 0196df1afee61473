import { fireEvent } from '@testing-library/dom';
import { expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  arriveAt,
  chooseFromMenu,
  click,
  eventually,
  fill,
  find,
  follow,
  gone,
  part,
  press,
  see,
  textsOf,
  user,
} from '#web/testing/page.ts';

// Noon on Wednesday in Phoenix. A contract accepted on March 1 has its third step due today.
const app = useApp({ now: '2027-03-03T19:00:00.000Z' });

const section = (page, name) => part(page, 'region', name);
const headingsOf = (page) => textsOf(all(part(page, 'main'), 'heading', undefined, { level: 2 }));
const rowsOf = (page) => textsOf(page.querySelectorAll('[data-row-main]'));
const stepsOf = async (agent, id) => (await agent.readContract(id)).steps;

const loseNextSave = () =>
  app.intercept('PATCH /api/contract', () => Promise.reject(new TypeError('Failed to fetch')), { times: 1 });

test("a coordinator sees every agent's work in one click, and finishes each step in one more", async () => {
  const { product } = app;
  const [coordinator, ana, bo] = await Promise.all([
    product.user('tc'),
    product.user('ana', { name: 'Ana' }),
    product.user('bo', { name: 'Bo' }),
  ]);
  for (const agent of [ana, bo]) await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  const [anas, bos] = [
    await ana.createContract({ address: '1 Ana St' }),
    await bo.createContract({ address: '2 Bo St' }),
  ];

  const page = await app.openAs(coordinator, 'Transaction Coordinator', '/');
  await arriveAt('/select-agent');
  await chooseFromMenu(page, 'Today');
  await see(section(page, 'Contract Deadlines'), '2 deadlines');
  await see(section(page, 'Due Today'), '2 targets');
  // The next steps are due in eight days.
  expect(headingsOf(page)).toEqual(['Contract Deadlines', 'Due Today']);

  await press(page, 'Done: Inspection Scheduled, 1 Ana St');
  await see(page, '“Inspection Scheduled” at 1 Ana St is done');
  expect((await stepsOf(ana, anas))[2]).toMatchObject({ status: 'Completed', completed_on: '2027-03-03' });
  await see(section(page, 'Due Today'), '1 target');
  // The second half of a double click lands on the step that has moved up, and must leave it open.
  fireEvent.click(await find(page, 'button', /^Done: Inspection Sch/), { detail: 2 });
  await press(page, 'Undo');
  await see(section(page, 'Due Today'), '2 targets');

  await fill(page, { Agent: 'Bo' });
  await see(section(page, 'Contract Deadlines'), '1 deadline');
  await follow(section(page, 'Contract Deadlines'), /2 Bo St/);
  await follow(section(page, 'File'), '2 Bo St');
  await follow(page, 'People');
  await follow(page, 'Back to Today');
  await press(page, 'Close the panel');
  await gone(page, 'region', 'File');
  await see(section(page, 'Contract Deadlines'), '1 deadline');
  for (const box of all(page, 'checkbox')) if (!box.checked) await click(box);
  await press(page, 'Mark as done');
  await see(page, '2 steps at 2 Bo St are done');
  await see(page, 'Nothing is due');
  expect((await stepsOf(bo, bos)).slice(1, 3).map(({ status }) => status)).toEqual([
    'Completed',
    'Completed',
  ]);
  expect((await stepsOf(ana, anas)).slice(1, 3).map(({ status }) => status)).toEqual([
    'Not Started',
    'Not Started',
  ]);
});

test('a step that starts a clock asks for its day, moves the dates, and is undone with them', async () => {
  const agent = await app.product.user('agent');
  const id = await agent.createContract({ contract_acceptance_date: '2027-02-25' });
  const before = await stepsOf(agent, id);
  const page = await app.openAs(agent, 'Agent', '/today');
  await press(page, 'Done: Repairs request (BINSR) sent to Listing agent, 4120 E Sample Rd');
  await fill(page, { 'Completion date': '2027-03-04' });
  await see(page, 'That day has not come yet');
  expect((await find(page, 'button', 'Enter the day')).disabled).toBe(true);
  await fill(page, { 'Completion date': '2027-03-02' });
  await see(page, 'Move these dates too?');
  loseNextSave();
  await press(page, 'It happened on Tuesday, Mar 2');
  await find(part(page, 'dialog'), 'alert');
  await press(page, 'It happened on Tuesday, Mar 2');
  await gone(page, 'dialog');
  expect((await stepsOf(agent, id)).slice(5, 7).map((step) => step.due_date)).toEqual([
    '2027-03-07',
    '2027-03-12',
  ]);

  loseNextSave();
  await press(page, 'Undo');
  await see(await find(page, 'alert'), /: Undo was not confirmed\./);
  await press(page, 'Undo');
  await expect.poll(() => stepsOf(agent, id)).toEqual(before);

  await follow(page, /^Target: Inspection Scheduled/);
  await press(page, 'Mark as done: step 3');
  await find(page, 'button', 'Undo: step 3');
  expect((await stepsOf(agent, id))[2].status).toBe('Completed');
  await user.keyboard('{Enter}');
  await expect.poll(() => stepsOf(agent, id)).toEqual(before);
  await press(page, 'Mark as done: step 5');
  await see(part(page, 'dialog'), 'When did this happen?');
});

test('deadlines come first however the day is grouped, and only targets and to-dos can be snoozed', async () => {
  const [agent, member] = [
    await app.product.user('agent'),
    await app.product.user('member', { name: 'Priya' }),
  ];
  await agent.patch('/sub-users', { subscription_users: [member.email] });
  await member.post('/sub-users/start', { agent_email: agent.email });
  const buyer = { buyer_name: 'Ann Buyer', buyer_phone: '602-555-0102', buyer_email: 'ann@example.com' };
  const contract_id = await agent.createContract({ address: '1 Oak St', ...buyer });
  await agent.editContract(contract_id, { steps: [{ step: 2, due_date: '2027-03-03' }] });
  const todo = (title, more) => agent.post('/contract/todo', { contract_id, title, ...more });
  await todo('Order the sign', { due_date: '2027-03-01', assignee: member.email });
  await todo('Buy a gift');
  await todo('Far off', { due_date: '2027-04-01' });
  for (const date of ['2027-03-03', '2027-03-04'])
    await agent.post('/contract/appointment', {
      contract_id,
      title: 'Roofer',
      date,
      time: '15:00',
      minutes: 60,
    });

  const [DEADLINE, VISIT, SIGN, TARGET, GIFT] = [
    'Contract deadline: Open Escrow File - Earnest money deposited',
    'Appointment: Roofer',
    'To-do: Order the sign',
    'Target: Inspection Scheduled',
    'To-do: Buy a gift',
  ].map((name) => `${name}, 1 Oak St`);
  const page = await app.openAs(agent, 'Agent', '/today');
  const expectRows = (...rows) => eventually(() => expect(rowsOf(page)).toEqual(rows));
  await expectRows(DEADLINE, VISIT, SIGN, TARGET, GIFT);
  expect(all(page, 'button', /^Snooze/)).toHaveLength(3);
  expect((await find(page, 'link', /^Call Ann Buyer: Inspection/)).href).toBe('tel:+16025550102');

  await press(page, 'File');
  await expectRows(DEADLINE, VISIT, SIGN, GIFT, TARGET);
  await press(page, 'Waiting on');
  await eventually(() => expect(headingsOf(page)).toEqual(['Drafts', 'Buyer', 'Appointments', 'Us']));
  await see(section(page, 'Buyer'), 'Buyer · Ann Buyer');
  await see(section(page, 'Us'), 'Priya');
  await press(page, 'Mine');
  await expectRows(DEADLINE, TARGET, VISIT, GIFT);
  expect(location.search).toBe('?whose=mine&group=who');

  await press(page, 'Snooze: Inspection Scheduled, 1 Oak St');
  await click(part(page, 'menuitem', 'Monday Mon, Mar 8'));
  await see(page, '“Inspection Scheduled” at 1 Oak St is snoozed until Monday, Mar 8');
  await press(page, '1 snoozed');
  await expectRows(TARGET);
  expect((await stepsOf(agent, contract_id))[2].due_date).toBe('2027-03-03');
  await press(page, 'Wake: Inspection Scheduled, 1 Oak St');
  await see(page, 'Nothing is snoozed');

  const theirs = await app.openAs(member, 'Transaction Coordinator', '/today?whose=mine');
  await eventually(() => expect(rowsOf(theirs)).toEqual([SIGN]));
  await press(theirs, 'Done: Order the sign, 1 Oak St');
  await see(theirs, 'Nothing is due');
  await press(theirs, 'Undo');
  await eventually(() => expect(rowsOf(theirs)).toEqual([SIGN]));

  await follow(theirs, /^To-do:/);
  await press(section(theirs, 'File'), 'People');
  const people = part(theirs, 'list', 'People');
  expect((await find(people, 'link', /555 0102/)).href).toBe('tel:+16025550102');
  expect((await find(people, 'link', 'Own mail program: ann@example.com')).href).toBe(
    'mailto:ann@example.com',
  );
});

test('the open list shows what is next and what is late, in pages and in the order chosen', async () => {
  const agent = await app.product.user('agent');
  for (const number of [2, 3, 1])
    await agent.createContract({ address: `${number} Main St`, sale_price: number });
  app.intercept('GET /api/contracts', (request, forward) =>
    forward(new Request(`${request.url}&limit=2`, request)),
  );
  const page = await app.openAs(agent, 'Agent', '/');
  await fill(page, { Order: 'Highest price first' });
  // Until then the rows are those of the old order.
  await eventually(() =>
    expect(page.querySelector('[aria-busy=false] [aria-sort=descending]')).not.toBeNull(),
  );
  const first = () => all(page, 'row')[1];
  for (const text of ['Open Escrow File - Earnest money deposited', '1 of 13 done', '1 overdue'])
    await see(first, new RegExp(text));
  await find(first, 'link', /^3 Main St/);
  await see(page, 'More than 2 contracts');
  await press(page, 'Show more');
  await find(() => all(page, 'row')[3], 'link', /^1 Main St/);
});

test('a step that was due before its contract was entered is not recorded as done today', async () => {
  const agent = await app.product.user('late');
  const id = await agent.createContract({ address: '7 Late St' });
  const page = await app.openAs(agent, 'Agent', '/today');
  await press(page, /^Done: Open Escrow File.*7 Late St/);
  await eventually(async () =>
    expect((await stepsOf(agent, id))[1]).toMatchObject({ status: 'Completed', completed_on: null }),
  );
});
