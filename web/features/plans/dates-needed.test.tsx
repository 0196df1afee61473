import { beforeEach, expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import { allText, expectFilled, fill, find, follow, part, press, see, uncheck } from '#web/testing/page.ts';

const app = useApp({ now: '2026-12-29T19:00:00.000Z' });

const AUSTIN = {
  ...{ address: '12 Example St', city: 'Austin', state: 'TX', zipcode: '78701' },
  ...{ contract_acceptance_date: '2026-12-29', closing_date: '2027-02-12' },
};
const OPTION = 'Option period ends';

let agent;
beforeEach(async () => {
  agent = await app.product.user('agent');
});

const fieldsOf = (page, title) => part(page, 'group', title);
const stepOf = (contract, id) => contract.steps.find(({ step_id }) => step_id === id);
const changesOn = (page) => part(page, 'region', 'What Will Change');

async function save(page) {
  await press(page, 'Save Changes');
  await see(page, 'The plan and its dates are saved.');
  return agent.readContract(location.pathname.split('/').at(-1));
}

test('an address and two dates make a Texas contract, whose option period is asked for until it is entered', async () => {
  const page = await app.openAs(agent, 'Agent', '/add-contract');
  await fill(page, {
    ...{ 'Street Address': '12 Example St', City: 'Austin', State: 'TX', 'ZIP Code': '78701' },
    ...{ 'Acceptance Date': '2026-12-29', 'Closing Date': '2027-01-12', Financing: 'cash' },
  });
  await press(page, 'Create Contract');
  await see(page, /Option period ends; Additional earnest money/);
  expect(allText(page, /BINSR/)).toEqual([]);

  await app.goTo('/today');
  await see(part(page, 'region', 'Dates Needed'), /Option period ends/);
  await follow(page, 'Enter dates: 12 Example St');
  await fill(fieldsOf(page, OPTION), { Days: '7' });
  await see(page, 'Tuesday, Jan 5, by 5:00 PM');
  await press(fieldsOf(page, 'Title commitment delivered'), 'Keep Jan 18 all the same');
  for (const title of [
    'Additional earnest money deposited',
    "Seller's disclosure delivered",
    "Seller's water disclosure delivered",
    'Survey delivered',
    'Title and survey objections made',
  ])
    await fill(fieldsOf(page, title), { Due: 'omit' });
  await see(page, 'This will change 2 steps');

  const contract = await save(page);
  expect(contract.dates_needed).toEqual([]);
  expect(['earnest-money', 'inspection', 'title'].map((id) => stepOf(contract, id).due_date)).toEqual([
    '2027-01-04',
    '2027-01-05',
    '2027-01-18',
  ]);
  expect(allText(page, /needed from the signed contract/)).toEqual([]);
});

test("a contract with the 13 steps is offered its state's plan on a phone, and keeps what is done", async () => {
  const id = await agent.createContract(AUSTIN);
  await agent.editContract(id, { steps: [{ step_id: 'earnest-money', status: 'Completed' }] });
  const page = await app.openAs(agent, 'Agent', `/contract-details/${id}`);
  await see(page, 'This state has a plan of its own.');
  await follow(page, 'Review plan');
  await find(page, 'radio', 'Texas (TREC)', { checked: true });
  await uncheck(changesOn(page), 'Request a review');
  await fill(fieldsOf(page, OPTION), { Days: '10' });
  await see(page, 'Friday, Jan 8, by 5:00 PM');

  const contract = await save(page);
  expect(contract).toMatchObject({ plan: 'texas', plan_offer: null });
  expect(stepOf(contract, 'earnest-money').status).toBe('Completed');
  expect(['review', 'repair-request'].map((each) => stepOf(contract, each)?.due_date)).toEqual([
    '2027-02-12',
    undefined,
  ]);
});

test("a colleague's answer to the same blank keeps the typing, and is shown beside it", async () => {
  app.expectFailedRequests(409);
  const id = await agent.createContract({ ...AUSTIN, plan: 'texas' });
  const page = await app.openAs(agent, 'Agent', `/contract-plan/${id}`);
  await fill(fieldsOf(page, OPTION), { Days: '10' });
  await see(page, 'Friday, Jan 8, by 5:00 PM');
  const answerFirst = async (_, forward) => {
    await agent.patch('/contract/plan', { contract_id: id, version: 1, terms: { inspection: { days: 7 } } });
    return forward();
  };
  app.intercept('PATCH /api/contract/plan', answerFirst, { times: 1 });
  await press(page, 'Save Changes');
  await see(page, /The contract has changed since this preview/);
  await see(changesOn(page), 'Jan 05, 2027');
  await expectFilled(fieldsOf(page, OPTION), { Days: '10' });
  expect(stepOf(await save(page), 'inspection').due_date).toBe('2027-01-08');
});

test("Colorado's form takes the dates that the contract has and one time of day, and leaves out the rest", async () => {
  const page = await app.openAs(agent, 'Agent', '/add-contract');
  await fill(page, {
    ...{ 'Street Address': '12 Example St', City: 'Denver', State: 'CO', 'ZIP Code': '80202' },
    ...{ 'Acceptance Date': '2026-12-29', 'Closing Date': '2027-02-12' },
  });
  await fill(fieldsOf(page, 'Time of Day Deadline'), { Time: '17:00' });
  await fill(fieldsOf(page, 'Inspection termination deadline'), { Date: '2027-01-08' });
  await see(page, 'Friday, by 5:00 PM');
  await press(page, 'Leave out the 34 that are still blank');
  await press(page, 'Create Contract');
  await see(page, 'Workflow Timeline');
  const contract = await agent.readContract(location.pathname.split('/').at(-1));
  expect(contract).toMatchObject({ plan: 'colorado', time_of_day: '17:00', dates_needed: [] });
  expect(stepOf(contract, 'inspection')).toMatchObject({ due_date: '2027-01-08', due_time: '17:00' });
});

test('an amendment to an earlier closing names the deadlines that it leaves beyond it', async () => {
  const id = await agent.createContract({ plan: 'arizona' });
  const page = await app.openAs(agent, 'Agent', `/amend-contract/${id}`);
  await fill(page, { 'New Closing Date': '2027-03-15' });
  await see(page, "Seller's answer to the BINSR: Tuesday, Mar 16");
});
