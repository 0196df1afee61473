import { afterAll, beforeAll, expect, test } from 'vitest';
import { startProduct } from '../testing/product.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const TEXAS = { city: 'Austin', state: 'TX', zipcode: '78701', plan: 'texas' };

const suggested = async (user, state) => (await user.get('/plans/suggested', { state })).body.plan;
const unsettledOf = async (user) =>
  (await user.get('/dates-needed')).body.Items.map(({ contract_id }) => contract_id);

async function ownPlan(agent, fields = {}) {
  const { steps } = (await agent.get('/plans')).body.Items.find(({ id }) => id === 'texas');
  const plan = { name: 'Our Texas', state: 'TX', steps, ...fields };
  return { plan, ...(await agent.post('/plan', plan)).body };
}

test("a state starts on its own plan whatever was used last, unless that was the team's own for it", async () => {
  const agent = await server.user('agent');
  await agent.createContract({ ...TEXAS, plan: 'default' });
  expect(await Promise.all(['TX', 'fl', 'AZ', 'OH'].map((state) => suggested(agent, state)))).toEqual([
    'texas',
    'florida',
    'default',
    'default',
  ]);

  const { plan_id } = await ownPlan(agent);
  await agent.createContract({ ...TEXAS, plan: plan_id });
  expect(await suggested(agent, 'TX')).toBe(plan_id);
  await agent.patch('/plan/retire', { plan_id });
  expect(await suggested(agent, 'TX')).toBe('texas');
});

test('needed dates are listed for the team on their side, until they are answered or the deal ends', async () => {
  const [agent, helper, buyer] = await Promise.all(
    ['agent', 'helper', 'buyer'].map((name) => server.user(name)),
  );
  await agent.patch('/sub-users', { subscription_users: [helper.email], sides: { [helper.email]: 'buyer' } });
  const ours = await agent.createContract({ ...TEXAS, side: 'buyer', buyer_email: buyer.email });
  const listing = await agent.createContract({ ...TEXAS, side: 'seller', closing_date: '2027-04-16' });
  expect(await Promise.all([agent, helper, buyer].map(unsettledOf))).toEqual([[ours, listing], [ours], []]);
  expect(Object.keys(await buyer.readContract(ours))).not.toEqual(expect.arrayContaining(['dates_needed']));
  expect(await buyer.readContract(ours)).not.toHaveProperty('plan_offer');

  const { version, dates_needed } = await helper.readContract(ours);
  const terms = Object.fromEntries(dates_needed.map(({ step_id }) => [step_id, { omit: true }]));
  const saved = await helper.patch('/contract/plan', {
    contract_id: ours,
    version,
    terms: { ...terms, inspection: { days: 7 } },
  });
  expect(saved.status).toBe(200);
  expect((await buyer.readContract(ours)).steps).toContainEqual(
    expect.objectContaining({ title: 'Option period ends', due_date: '2027-03-08', due_time: '17:00' }),
  );
  await agent.post('/contract/cancel', {
    contract_id: listing,
    cancelled_on: '2027-03-05',
    reason: 'mutual',
    earnest_money: 'buyer',
  });
  expect(await unsettledOf(agent)).toEqual([]);

  await agent.patch('/contract/plan', { contract_id: ours, version: saved.body.version, hoa: true });
  await agent.patch('/sub-users', { subscription_users: [] });
  expect(await Promise.all([agent, helper].map(unsettledOf))).toEqual([[ours], []]);
});

test('a preview saves nothing, and a saved plan that was edited since it is refused', async () => {
  const agent = await server.user('agent');
  const contract_id = await agent.createContract({ ...TEXAS, plan: undefined });
  const { plan, plan_id } = await ownPlan(agent);
  const before = await agent.readContract(contract_id);
  const { body: preview } = await agent.post('/contract/plan/preview', { contract_id, plan: plan_id });
  expect(preview.changes).toContainEqual(expect.objectContaining({ step_id: 'option-fee', before: null }));
  expect(await agent.readContract(contract_id)).toEqual(before);

  await agent.post('/plan', { ...plan, plan_id, name: 'Our new Texas' });
  const change = { contract_id, plan: plan_id, version: preview.version };
  expect(
    (await agent.patch('/contract/plan', { ...change, plan_version: preview.plan_version })).status,
  ).toBe(409);
  expect((await agent.patch('/contract/plan', change)).status).toBe(200);

  // Its financing can still change once the plan is retired.
  await agent.patch('/plan/retire', { plan_id });
  const { version } = await agent.readContract(contract_id);
  await agent.patch('/contract/plan', { contract_id, version, financing: 'cash' });
  const { steps, plan_name } = await agent.readContract(contract_id);
  expect([plan_name, steps.some(({ role }) => role === 'signing')]).toEqual(['Our new Texas', false]);
});

test("another agent's plan cannot be taken", async () => {
  const [agent, other] = [await server.user('agent'), await server.user('other')];
  const contract_id = await agent.createContract(TEXAS);
  const { body } = await agent.patch('/contract/plan', {
    contract_id,
    version: 1,
    plan: (await ownPlan(other)).plan_id,
  });
  expect(body.fields).toEqual({ plan: 'There is no such plan' });
});

test('a correction to an earlier closing names the steps that it leaves beyond it', async () => {
  const agent = await server.user('agent');
  const id = await agent.createContract({ financing: 'cash' });
  const { warnings } = await agent.editContract(id, { closing_date: '2027-03-17' });
  expect(
    warnings.filter(({ message }) => message === 'Falls after closing').map(({ step_id }) => step_id),
  ).toEqual(['buyer-response', 'walkthrough']);
});
