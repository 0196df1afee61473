import { afterAll, beforeAll, expect, test } from 'vitest';
import { AGENT, COORDINATOR, DEMO_PASSWORD, USERS } from '#ops/demo/office.ts';
import { seedDemo } from '#ops/demo/seed.ts';
import { startProduct } from '#ops/testing/product.ts';

let app;
beforeAll(async () => {
  app = await startProduct();
  await seedDemo(app.product.parts);
});
afterAll(() => app?.stop());

const LISTS = { Buyer: 'buyer_email', Seller: 'seller_email' };

test.each(USERS)('the printed login $email sees open contracts', async ({ email, role }) => {
  const user = await app.signIn(email, DEMO_PASSWORD);
  const { body } = await user.get('/contracts', {
    role: LISTS[role] ?? 'agent_email',
    email: email === COORDINATOR.email ? AGENT.email : email,
    status: 'Pending',
  });
  expect(body.Items.length).toBeGreaterThan(0);
});

test("the agent's deals show every status, state plans and an amendment", async () => {
  const agent = await app.signIn(AGENT.email, DEMO_PASSWORD);
  const { body } = await agent.get('/contracts');
  const deals = await Promise.all(body.Items.map(({ contract_id }) => agent.readContract(contract_id)));
  expect(new Set(deals.map((deal) => deal.contract_status))).toEqual(
    new Set(['Pending', 'Closed', 'Cancelled']),
  );
  expect(new Set(deals.map((deal) => deal.plan))).toEqual(new Set(['default', 'arizona', 'texas']));
  expect(deals.flatMap((deal) => deal.amendments)).toHaveLength(1);
});

test("the coordinator is offered the agent's own plan", async () => {
  const coordinator = await app.signIn(COORDINATOR.email, DEMO_PASSWORD);
  const { body } = await coordinator.get('/plans', { email: AGENT.email });
  expect(body.Items.at(-1)).toMatchObject({ name: 'Our Arizona resale', version: 1 });
});
