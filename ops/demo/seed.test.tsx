import { beforeAll, expect, test } from 'vitest';
import { addDays } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { ITEM_STATES } from '#domain/contracts/checklist/checklist.ts';
import { BROKER, FORMER_AGENT } from '#ops/demo/brokerage-people.ts';
import { AGENT, BUYER, COORDINATOR, DEMO_PASSWORD, USERS } from '#ops/demo/office.ts';
import { OFFICE_PLAN } from '#ops/demo/office-plan.ts';
import { seedDemo } from '#ops/demo/seed.ts';
import { sealNow, verifySeal } from '#ops/verify/seal/testing/sealed-office.ts';
import { useApp } from '#web/testing/app.ts';
import { arriveAt, chooseFromMenu, click, eventually, logIn, see } from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp();
beforeAll(async () => {
  await seedDemo(app.product.product.deps);
}, 120_000);

const LISTS = { Buyer: 'buyer_email', Seller: 'seller_email' };

test.each(USERS)('the printed login $email sees open contracts', async ({ email, role }) => {
  const user = await app.product.signIn(email, DEMO_PASSWORD);
  const { body } = await user.get('/contracts', {
    role: LISTS[role] ?? 'agent_email',
    email: email === COORDINATOR.email ? AGENT.email : email,
    status: 'Pending',
  });
  expect(body.Items.length).toBeGreaterThan(0);
});

test("the agent's deals show every status, state plans and an amendment", async () => {
  const agent = await app.product.signIn(AGENT.email, DEMO_PASSWORD);
  const { body } = await agent.get('/contracts');
  const deals = await Promise.all(body.Items.map(({ contract_id }) => agent.readContract(contract_id)));
  expect(new Set(deals.map((deal) => deal.contract_status))).toEqual(
    new Set(['Pending', 'Closed', 'Cancelled']),
  );
  expect(new Set(deals.map((deal) => deal.plan))).toEqual(
    new Set(['default', 'arizona', 'texas', 'florida', OFFICE_PLAN.id]),
  );
  expect(
    deals.filter((deal) => deal.contract_status === 'Pending').flatMap((deal) => deal.amendments),
  ).toHaveLength(1);

  const { contract_id, closing_date } = deals.find((deal) => deal.plan === OFFICE_PLAN.id);
  expect((await agent.get('/contract/todos', { contract_id })).body.Items).toMatchObject([
    { done_at: expect.any(String) },
    { due_date: addDays(closing_date, -7), follows: { step_id: 'closing' } },
    { due_date: addDays(closing_date, 5), follows: { step_id: 'closing' } },
  ]);
});

test("the agent's webhook is paused, with changes that wait for it", async () => {
  const agent = await app.product.signIn(AGENT.email, DEMO_PASSWORD);
  const webhook = async () => (await agent.get('/webhooks')).body.Items[0];
  expect(await webhook()).toMatchObject({ state: 'paused' });
  await expect.poll(async () => (await webhook()).waiting).toBeGreaterThan(1);
});

test('one contract was read from its PDF, which is filed, and its price was corrected', async () => {
  const agent = await app.product.signIn(AGENT.email, DEMO_PASSWORD);
  const { contract_id } = (await agent.get('/contracts')).body.Items.find(({ state }) => state === 'FL');
  const { reading } = (await agent.get('/contract/history', { contract_id })).body.Items.find(
    (entry) => entry.reading,
  );
  expect(reading.values.filter((value) => 'saved' in value)).toMatchObject([
    { field: 'sale_price', doubtful: true },
  ]);
  const [filed] = (await agent.get('/contract/documents', { contract_id })).body.Items;
  expect(filed.current.sha256).toBe(reading.sha256);
});

test("the coordinator is offered the agent's own plan", async () => {
  const coordinator = await app.product.signIn(COORDINATOR.email, DEMO_PASSWORD);
  const { body } = await coordinator.get('/plans', { email: AGENT.email });
  expect(body.Items.at(-1)).toMatchObject({ name: 'Our Arizona resale', version: 1 });
});

test('the coordinator has a date to enter and a plan to look at', async () => {
  const coordinator = await app.product.signIn(COORDINATOR.email, DEMO_PASSWORD);
  const { Items } = (await coordinator.get('/dates-needed')).body;
  expect(Items.find(({ state }) => state === 'TX').dates_needed[0].step_id).toBe('title-objection');
  expect(Items.find(({ state }) => state === 'CO').plan_offer.plan).toBe('colorado');
});

test("the demo buyer's file has messages, which reach the local mailbox with their document", async () => {
  const { attachments, fromName } = await waitForMail(app.product.mailFolder, BUYER.email, {
    subject: /your signed addendum/,
  });
  expect(fromName).toBe(`${AGENT.name} via Closing Countdown`);
  expect(attachments.map(({ filename }) => filename)).toEqual(['Signed addendum.pdf']);
});

test("the coordinator is offered the team's template, and the brokerage's version of a built-in one", async () => {
  const coordinator = await app.product.signIn(COORDINATOR.email, DEMO_PASSWORD);
  const [{ contract_id }] = (await coordinator.get('/contracts', { role: 'agent_email', email: AGENT.email }))
    .body.Items;
  const { Items } = (await coordinator.get('/templates', { contract_id })).body;
  expect(Items.map(({ name }) => name)).toContain('What to expect at the inspection');
  expect(Items.find(({ template_id }) => template_id === 'congratulations').body).toMatch(/at the office/);
});

test('the broker has two years of history, numbered in the order of acceptance', async () => {
  const broker = await app.product.signIn(BROKER.email, DEMO_PASSWORD);
  const { body: report } = await broker.get('/reports', { scope: 'brokerage' });
  expect(report.closed_by_month.length).toBeGreaterThanOrEqual(24);
  expect(report.fall_through.reasons.length).toBeGreaterThan(2);
  expect(report.slip.bands.filter(({ count }) => count === 0)).toEqual([]);

  const log = (await broker.get('/brokerage/log', { limit: 1000 })).body.Items;
  const shown = log.flatMap(({ contract }) => contract ?? []);
  const accepted = shown.map((contract) => contract.contract_acceptance_date);
  expect(accepted).toEqual(accepted.toSorted());
  expect([log.length - shown.length, shown.filter(({ archived }) => archived).length]).toEqual([1, 1]);
  expect(new Set(shown.map((contract) => contract.review_state))).toEqual(
    new Set(['none', 'outdated', 'current']),
  );
  expect((await broker.get('/brokerage')).body.brokerage.agents_on_file).toContainEqual({
    email: FORMER_AGENT.email,
    name: FORMER_AGENT.name,
    open: 1,
  });
});

test("the broker's desk has a queue, a price that differs, a return, a waiver and a hold", async () => {
  const broker = await app.product.signIn(BROKER.email, DEMO_PASSWORD);
  const queue = async () => (await broker.get('/brokerage/queue')).body;
  expect((await queue()).total).toBeGreaterThanOrEqual(10);
  const { contract_id } = (await queue()).Items.find(({ state }) => state === 'FL');
  const checkOf = async () => (await broker.get('/brokerage/queue', { contract_id })).body.Items[0].check;
  await expect.poll(checkOf, { timeout: 100_000 }).toMatchObject({ differences: [{ field: 'sale_price' }] });

  const { Items: files } = (await broker.get('/brokerage/contracts', { limit: 1000 })).body;
  const checklists = await Promise.all(
    files.map(
      async (file) => (await broker.get('/contract/checklist', { contract_id: file.contract_id })).body,
    ),
  );
  expect(new Set(checklists.flatMap(({ Items }) => Items.map(({ state }) => state)))).toEqual(
    new Set(ITEM_STATES),
  );
  expect(checklists.filter(({ hold }) => hold)).not.toEqual([]);
  expect(checklists.filter(({ complete }) => complete).length).toBeGreaterThan(files.length / 2);
}, 120_000);

test("from login, the coordinator sees the day's work on forty files in one click, and ends a step in one more", async () => {
  const coordinator = await app.product.signIn(COORDINATOR.email, DEMO_PASSWORD);
  const tasks = async () => (await coordinator.get('/tasks', { limit: 1000 })).body.Items;
  const before = await tasks();
  const distinct = (field) => new Set(before.map((task) => task[field])).size;
  expect([distinct('contract_id'), distinct('agent_email')]).toEqual([42, 8]);

  const page = await app.open('/login');
  await logIn(page, coordinator, 'Transaction Coordinator');
  await arriveAt('/select-agent');
  await chooseFromMenu(page, 'Today');
  // A search by role takes seconds on a page this long, and holds up the server, which shares this process.
  const buttons = (name = '') => [...page.querySelectorAll(`button[aria-label^="Done: ${name}"]`)];
  await expect.poll(buttons).not.toEqual([]);
  const shown = buttons().map((button) => button.getAttribute('aria-label'));
  const now = new Date().toISOString();
  const due = before.filter((task) => task.due_date <= todayAt(now, task.time_zone));
  expect(due.length).toBeGreaterThan(3);
  await see(page, '2 snoozed');
  for (const { title, address } of due.filter((task) => !task.snoozed_until))
    expect(shown).toContainEqual(expect.stringContaining(`${title}, ${address}`));

  await click(buttons('Inspection Scheduled, 5546 W Pretend St')[0]);
  await see(page, 'Undo');
  await eventually(async () => expect(await tasks()).toHaveLength(before.length - 1));
});

test("the brokerage has a chain of seals that all pass, and today's follows from them", async () => {
  const broker = await app.product.signIn(BROKER.email, DEMO_PASSWORD);
  expect(await sealNow(broker)).toMatchObject({ number: 5, faults: [] });
  for (const number of [1, 4]) {
    const seal = (await broker.get('/brokerage/seal', { number })).body;
    expect(seal.contracts.length).toBeGreaterThan(20);
    expect(await verifySeal(app.product, seal)).toEqual([]);
  }
});
