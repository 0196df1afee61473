import { beforeEach, expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';

const browser = useBrowser({ now: '2027-03-01T19:00:00.000Z' });

const TEMPE = {
  'Street Address': '12 Example St',
  City: 'Tempe',
  State: 'AZ',
  'ZIP Code': '85281',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-09',
};
const REQUEST = 'Repairs request (BINSR) sent to Listing agent';
const RESPONSE = 'Repairs request (BINSR) seller response received';

let agent;
beforeEach(async () => {
  agent = await browser.product.user('agent');
});

const fieldsOf = (page, title) => page.getByRole('group', { name: title, exact: true });
const plan = (page, name) => page.getByRole('radio', { name, exact: true });
const stepOf = (contract, id) => contract.steps.find(({ step_id }) => step_id === id);
const shownDates = (page, panel) =>
  page
    .getByRole('region', { name: panel, exact: true })
    .locator('time')
    .evaluateAll((all) => all.map((time) => time.dateTime));

async function edit(page, title, values) {
  await press(page, `Edit: ${title}`);
  await fill(page.getByRole('region', { name: 'Steps' }), values);
}

/** Presses the button, and holds what was stored against the dates that were on show. */
async function saveAsShown(page, panel, button) {
  const shown = await shownDates(page, panel);
  await press(page, button);
  await see(page, 'Workflow Timeline');
  const contract = await agent.readContract(page.url().split('/').at(-1));
  expect(contract.steps.map(({ due_date }) => due_date)).toEqual(shown);
  return contract;
}

const create = (page) => saveAsShown(page, 'Timeline Preview', 'Create Contract');

test('a 14-day cash deal ends with no step after closing', async () => {
  const page = await browser.openAs(agent, 'Agent', '/add-contract');
  await fill(page, { ...TEMPE, 'Closing Date': '2027-03-15' });
  expect(await plan(page, 'Standard 13 steps').isChecked()).toBe(true);
  await see(page, 'The usual days give Tuesday, Mar 16, after closing. Copy what the contract says');
  expect((await shownDates(page, 'Timeline Preview')).filter((date) => date > '2027-03-15')).toEqual([]);
  await fill(page, { Financing: 'cash' });
  await plan(page, 'Arizona (AAR)').check();
  await see(page, /No source confirmed that the days must lie wholly between/);
  await fill(fieldsOf(page, 'Inspection period ends: BINSR delivered'), { Days: '4' });
  await see(page, '4 days after acceptance is Friday, Mar 5');
  expect(await page.getByText(/needed from the signed|after closing/).count()).toBe(0);
  await expectAccessible(page);

  const contract = await create(page);
  expect(contract).toMatchObject({ plan: 'arizona', financing: 'cash', closing_date: '2027-03-15' });
  expect(contract.steps.filter(({ due_date }) => due_date > '2027-03-15')).toEqual([]);
  expect(contract.steps.filter(({ title }) => /loan|Closing Disclosure/i.test(title))).toEqual([]);
  expect(stepOf(contract, 'buyer-response').due_date).toBe('2027-03-15');
});

test('a Texas contract starts on its own plan, and asks for its blanks on a phone', async () => {
  const page = await browser.openAs(agent, 'Agent', '/add-contract', PHONE);
  await fill(page, {
    ...TEMPE,
    City: 'Austin',
    State: 'TX',
    'ZIP Code': '78701',
    'Acceptance Date': '2027-03-03',
  });
  expect(await plan(page, 'Texas (TREC)').isChecked()).toBe(true);
  await fill(page, { Financing: 'loan' });
  await field(page, 'The home is in an HOA').check();
  await see(page, '3 days after acceptance is Saturday, Mar 6, so it moves to Monday, Mar 8');

  await see(page, '8 dates needed from the signed contract.');
  await expectFilled(fieldsOf(page, 'Option period ends'), { Days: '' });

  await fill(fieldsOf(page, "Seller's disclosure delivered"), { Days: '5' });
  await fill(fieldsOf(page, 'Option period ends'), { Days: 'ten' });
  await see(page, 'Days must be a whole number from 0 to 730');
  await press(page, 'Create Contract');
  await see(page, 'Nothing was saved. Please check the marked fields.');
  await fieldsOf(page, 'Option period ends').locator('input:focus').waitFor();
  await expectAccessible(page);
  await fill(fieldsOf(page, 'Option period ends'), { Days: '10' });
  await see(page, 'Saturday, by 5:00 PM');
  await fill(fieldsOf(page, 'HOA documents delivered'), { Due: 'date', Date: '2027-03-12' });
  await fill(fieldsOf(page, 'Survey delivered'), { Due: 'omit' });
  await fill(fieldsOf(page, "Buyer's financing approval"), { Days: '21' });
  await press(page, 'Change: Final walkthrough');
  await fill(fieldsOf(page, 'Final walkthrough'), { Days: '2' });

  const contract = await create(page);
  expect(Object.fromEntries(contract.steps.map((step) => [step.step_id, step.due_date]))).toMatchObject({
    'earnest-money': '2027-03-08',
    inspection: '2027-03-13',
    'hoa-documents': '2027-03-12',
    'loan-approval': '2027-03-24',
    'closing-disclosure': '2027-04-06',
    walkthrough: '2027-04-07',
  });
  expect(stepOf(contract, 'inspection').due_time).toBe('17:00');
  expect(stepOf(contract, 'survey')).toBeUndefined();
  await see(page, '3 dates needed from the signed contract:');

  await agent.createContract({ state: 'TX', zipcode: '78701' });
  await chooseFromMenu(page, 'Add Contract');
  await fill(page, { State: 'TX' });
  await page.getByRole('radio', { name: 'Texas (TREC)', checked: true }).waitFor();
  await fill(page, { State: 'AZ' });
  await page.getByRole('radio', { name: 'Standard 13 steps', checked: true }).waitFor();
});

test("a contract's steps are added, renamed, reordered, retimed and removed, and an offered date can be declined", async () => {
  const id = await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-plan/${id}`, PHONE);
  await edit(page, REQUEST, { Days: '7' });
  const offers = page.getByRole('region', { name: 'Move these dates too?' });
  await offers.getByLabel('Apprisal Ordered').uncheck();
  await see(page, 'Saving also moves 2 other dates');
  await expectAccessible(page);

  await press(page, 'Remove: Inspection Scheduled');
  await page.keyboard.press('Enter');
  await press(page, 'Remove: Request a review');
  await press(page, 'Add a step');
  await page.keyboard.type('Order the gift');
  await fill(fieldsOf(page, 'Order the gift'), {
    Direction: 'before',
    Days: '2',
    'Counted From': 'closing',
  });
  expect(await page.getByRole('radio', { name: 'Our team only' }).isChecked()).toBe(true);
  await see(page, 'Sam Sample (Agent)');
  await page.getByRole('button', { name: 'Move down: Order the gift' }).focus();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Shift+Tab');
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Enter');
  await see(page, 'Order the gift is now step 10 of 13');

  const contract = await saveAsShown(page, 'Steps', 'Save Changes');
  expect(contract.steps[9]).toMatchObject({
    title: 'Order the gift',
    audience: 'team',
    due_date: '2027-04-07',
  });
  expect(contract.steps.slice(2, 8).map(({ step_id, due_date }) => `${step_id} ${due_date}`)).toEqual([
    'inspection-scheduled 2027-03-03',
    'inspection 2027-03-11',
    'repair-request 2027-03-08',
    'seller-response 2027-03-13',
    'buyer-response 2027-03-18',
    'appraisal-ordered 2027-03-22',
  ]);
  expect(stepOf(contract, 'review')).toBeUndefined();
});

test("an error and someone else's save both keep the typing", async () => {
  browser.expectFailedRequests(409, 503);
  const id = await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-plan/${id}`);
  await edit(page, 'Inspection Scheduled', { Title: 'Book the inspector', Responsible: 'agent' });
  await page.route('**/api/contract/steps', (route) => route.fulfill({ status: 503, json: {} }), {
    times: 1,
  });
  await press(page, 'Save Changes');
  await see(page, /it is safe to try again/);

  const { version, steps } = await agent.readContract(id);
  steps[2].title = 'Call the inspector';
  steps[3].title = 'Inspection done';
  await agent.call('PUT', '/contract/steps', { contract_id: id, version, steps });
  await press(page, 'Save Changes');
  await see(page, '“Inspection Scheduled”: Title');
  await see(page, 'Theirs: Call the inspector');
  await expectAccessible(page);
  await press(page, 'Save these choices');
  await page.waitForURL(/contract-details/);
  const contract = await agent.readContract(id);
  expect(contract.steps.slice(2, 4)).toMatchObject([
    { title: 'Book the inspector', responsible: 'agent' },
    { title: 'Inspection done' },
  ]);
});

test('a saved plan makes a contract, and editing or retiring the plan leaves that contract as it was', async () => {
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-plan/${await agent.createContract()}`);
  await edit(page, 'Inspection Scheduled', { Title: 'Book the inspector', Days: '3' });
  await press(page, 'Save as a plan');
  await fill(page, { 'Plan Name': 'Our resale' });
  await press(page, 'Save Plan');
  await see(page, /The plan "Our resale" is saved/);
  await saveAsShown(page, 'Steps', 'Save Changes');

  await chooseFromMenu(page, 'Add Contract');
  await fill(page, TEMPE);
  await plan(page, 'Our resale').check();
  const contract = await create(page);
  expect(contract.steps[2]).toMatchObject({ title: 'Book the inspector', due_date: '2027-03-04' });

  await chooseFromMenu(page, 'Plans');
  await follow(page, 'Our resale');
  await edit(page, 'Book the inspector', { Days: '6' });
  await press(page, 'Save Plan');
  await page.waitForURL('/plans');
  const later = await agent.readContract(await agent.createContract({ plan: contract.plan }));
  expect(later.steps[2].due_date).toBe('2027-03-07');

  await press(page, 'Retire Our resale');
  await press(page, 'Retire Plan');
  await see(page, /None yet/);
  await expectAccessible(page);
  expect(await agent.readContract(contract.contract_id)).toEqual(contract);
});

test('a plan that is edited after its preview is shown again before it makes a contract', async () => {
  browser.expectFailedRequests(409);
  const [{ steps }] = (await agent.get('/plans')).body.Items;
  const { plan_id } = (await agent.post('/plan', { name: 'Our resale', steps })).body;
  const page = await browser.openAs(agent, 'Agent', '/add-contract');
  await fill(page, TEMPE);
  await plan(page, 'Our resale').check();

  steps[1].timing.days = 4;
  await agent.post('/plan', { plan_id, name: 'Our resale', steps });
  await press(page, 'Create Contract');
  await see(page, /^The plan has changed since this preview/);
  await see(page, '4 days after acceptance is Friday, Mar 5');
  expect(stepOf(await create(page), 'earnest-money').due_date).toBe('2027-03-05');
});

test('a plan whose steps depend on each other in a circle is refused, naming them', async () => {
  const page = await browser.openAs(agent, 'Agent', '/plans/default', PHONE);
  await see(page, 'The inspector visits and reports on the home.');
  await expectAccessible(page);
  await follow(page, 'Copy and change');
  await edit(page, REQUEST, { 'Counted From': `7. ${RESPONSE}` });
  await press(page, 'Save Plan');
  await see(
    page,
    `These steps depend on each other in a circle: "${REQUEST}" is counted from "${RESPONSE}", which is counted from "${REQUEST}"`,
  );
  await see(page, 'Nothing was saved. Please check the marked fields.');
  await expectAccessible(page);
  const saved = async () => (await agent.get('/plans')).body.Items.filter(({ version }) => version !== null);
  expect(await saved()).toEqual([]);

  await fill(page, { 'Counted From': 'acceptance' });
  await press(page, 'Save Plan');
  await page.waitForURL('/plans');
  expect(await saved()).toMatchObject([{ name: 'Copy of Standard 13 steps' }]);
});

test('the calculator needs no login, explains itself, and says what is unconfirmed', async () => {
  const page = await browser.open('/calculator', { ...PHONE, timezoneId: 'America/Los_Angeles' });
  await fill(page, {
    Rule: 'tx.option',
    'Start Date': '2027-03-07',
    Days: '7',
    "Property's Time Zone (optional)": 'America/Chicago',
  });
  await see(page, 'Sunday, Mar 14, 2027');
  await see(page, 'Until 5:00 PM Central time, which is 3:00 PM on your clock');
  await see(page, /^Falls on a Sunday/);

  await fill(page, { Rule: 'fl.prior', 'Start Date': '2027-06-01', Days: '1' });
  await see(
    page,
    '1 day before Tuesday, Jun 1 is Monday, May 31 (Memorial Day), so it moves back to Friday, May 28.',
  );
  await see(page, /Standard F of the form extends a date counted back/);
  await see(page, 'Friday, Dec 31');
  await expectAccessible(page);

  const holidayLists = () => page.getByRole('heading', { name: /Holidays in/ }).allTextContents();
  expect(await holidayLists()).toEqual(["This Rule's Holidays in 2027"]);
  await fill(page, { 'Start Date': '2027-01-05', Days: '12' });
  await expect.poll(holidayLists).toEqual(["This Rule's Holidays in 2026", "This Rule's Holidays in 2027"]);
  await fill(page, { Rule: 'tx.option', 'Start Date': '2027-12-30', Days: '7' });
  await expect.poll(holidayLists).toEqual(["This Rule's Holidays in 2027", "This Rule's Holidays in 2028"]);

  await fill(page, { Days: '-1' });
  await see(page, 'Days must be a whole number from 0 to 730');
  expect(await page.getByRole('region', { name: 'Answer' }).locator('time').count()).toBe(0);
});
