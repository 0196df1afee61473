import { beforeEach, expect, test } from 'vitest';
import { useApp } from '#web/testing/app.ts';
import {
  arriveAt,
  check,
  click,
  expectFilled,
  fill,
  find,
  gone,
  part,
  press,
  see,
} from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-10T19:00:00Z' });

let agent;
beforeEach(async () => {
  agent = await app.product.user('agent');
  app.expectFailedRequests(409);
});

const open = (path) => app.openAs(agent, 'Agent', path);
const cancel = (contract_id, more = {}) =>
  agent.post('/contract/cancel', { contract_id, reason: 'inspection', earnest_money: 'undecided', ...more });

async function settle(page) {
  await see(page, 'Someone else changed this too');
  await press(page, 'Save these choices');
}

test('two cancellations keep what only one of them said, and ask about the rest', async () => {
  const id = await agent.createContract();
  const page = await open(`/cancel-contract/${id}`);
  await fill(page, { Reason: 'financing', 'What became of the earnest money?': 'undecided' });
  await cancel(id, { details: 'Roof' });
  await press(page, 'Cancel contract');
  await see(page, 'Theirs: Inspection');
  await settle(page);
  await arriveAt(/contract-details/);
  expect((await agent.readContract(id)).cancellation).toMatchObject({ reason: 'financing', details: 'Roof' });
});

test('two notes on one step are both kept, and the colleague is named', async () => {
  const id = await agent.createContract();
  await agent.editContract(id, { steps: [{ step: 3, internal_note: 'Vacant.' }] });
  const page = await open(`/edit-contract-steps/${id}`);
  await fill(page, { 'Internal note of step 3': 'Vacant. Gate code 1234' });
  await agent.editContract(id, { steps: [{ step: 3, internal_note: 'Vacant. Inspector booked' }] });
  await press(page, 'Save Changes');
  await find(page, 'radio', /^Keep both/, { checked: true });
  await see(page, new RegExp(`^${(await agent.readContract(id)).agent_name} saved a change`));
  await settle(page);
  await arriveAt(/contract-details/);
  expect((await agent.readContract(id)).steps[2].internal_note).toBe(
    'Vacant. Inspector booked\n\nGate code 1234',
  );
});

test('corrections to different parts of a cancellation both survive', async () => {
  const id = await agent.createContract();
  await cancel(id);
  const page = await open(`/cancel-contract/${id}`);
  await fill(page, { 'Details (optional)': 'Roof' });
  await cancel(id, { earnest_money: 'buyer' });
  await press(page, 'Save Changes');
  await see(page, /someone else saved first/);
  await press(page, 'Save Changes');
  await arriveAt(/contract-details/);
  expect((await agent.readContract(id)).cancellation).toMatchObject({
    earnest_money: 'buyer',
    details: 'Roof',
  });
});

test('a stale Edit Cancellation leaves a reinstated deal open', async () => {
  const id = await agent.createContract();
  await cancel(id);
  const page = await open(`/cancel-contract/${id}`);
  await fill(page, { 'Details (optional)': 'Roof' });
  await agent.post('/contract/reinstate', { contract_id: id });
  await press(page, 'Save Changes');
  await settle(page);
  await arriveAt(/contract-details/);
  expect((await agent.readContract(id)).contract_status).toBe('Pending');
});

test('a note on a step that was removed meanwhile is kept', async () => {
  const id = await agent.createContract();
  const page = await open(`/edit-contract-steps/${id}`);
  await fill(page, { 'Comments of step 13': 'Ask on Friday' });
  const { version, steps } = await agent.readContract(id);
  await agent.put('/contract/steps', { contract_id: id, version, steps: steps.slice(0, -1) });
  await press(page, 'Save Changes');
  await settle(page);
  await arriveAt(/contract-details/);
  expect((await agent.readContract(id)).steps.at(-1).internal_note).toContain('Ask on Friday');
});

test('an address for a buyer who was removed brings back the whole buyer, if that is chosen', async () => {
  const id = await agent.createContract({ buyer_name: 'Bea' });
  const page = await open(`/edit-contract-info/${id}`);
  await fill(page, { 'Buyer Email': 'bea@example.com' });
  await agent.editContract(id, { buyer_name: null });
  await press(page, 'Save Changes');
  await find(page, 'radio', 'Theirs: Removed', { checked: true });
  await check(page, /^Yours/);
  await settle(page);
  await arriveAt(/contract-details/);
  expect(await agent.readContract(id)).toMatchObject({ buyer_name: 'Bea', buyer_email: 'bea@example.com' });
});

test("Undo of several steps leaves a colleague's later change to one of them", async () => {
  const id = await agent.createContract();
  const page = await open('/today');
  for (const title of ['Open Escrow File', 'Inspection Scheduled']) await check(page, new RegExp(title));
  await press(page, 'Mark as done');
  const statuses = async () => (await agent.readContract(id)).steps.slice(1, 3).map(({ status }) => status);
  await expect.poll(statuses).toEqual(['Completed', 'Completed']);
  await agent.editContract(id, { steps: [{ step: 2, status: 'Not required' }] });
  await see(page, /2 steps/);
  await press(page, 'Undo');
  await see(page, /^Open Escrow File.*: Not undone, because someone else changed this since\.$/);
  expect(await statuses()).toEqual(['Not required', 'Not Started']);
});

test('a person who was removed during an edit is added again only if that is chosen', async () => {
  app.expectFailedRequests(404);
  const id = await agent.createContract({ buyer_name: 'Bea' });
  const page = await open(`/contract-people/${id}`);
  await press(page, 'Edit Bea');
  await fill(part(page, 'form', 'Edit Bea'), { Email: 'bea@example.com' });
  await agent.editContract(id, { buyer_name: null, sale_price: 123000 });
  await see(page, '$123,000');
  await press(page, 'Save');
  await find(page, 'radio', /^Theirs/, { checked: true });
  await check(page, /^Yours/);
  await settle(page);
  await expect
    .poll(() => agent.readContract(id))
    .toMatchObject({ buyer_name: 'Bea', buyer_email: 'bea@example.com' });
});

test("a brokerage's new name does not replace another new name unasked", async () => {
  await agent.post('/brokerage', { name: 'First Realty' });
  const page = await open('/brokerage/members');
  await press(page, 'Rename');
  await fill(page, { 'Brokerage name': 'My Realty' });
  await agent.patch('/brokerage', { name: 'Their Realty' });
  await press(page, 'Save name');
  await check(page, 'Theirs: Their Realty');
  await settle(page);
  await gone(page, 'dialog');
  expect((await agent.get('/brokerage')).body.brokerage.name).toBe('Their Realty');
});

test("a document's audience does not replace another new one unasked", async () => {
  const contract_id = await agent.createContract();
  const upload = `/contract/document?contract_id=${contract_id}&name=Offer.txt&audience=buyers`;
  const { document_id } = (await agent.post(upload, 'Offer', { 'content-type': 'text/plain' })).body;
  const page = await open(`/contract-details/${contract_id}/documents`);
  await click(part(page, 'button', /^More.*Offer\.txt/));
  await click(part(page, 'menuitem', 'Share or move'));
  await check(page, /^Everyone/);
  await agent.patch('/contract/document', { contract_id, document_id, audience: 'team' });
  await press(page, 'Save');
  await see(page, 'Theirs: Our team only');
  await settle(page);
  const audience = async () =>
    (await agent.get('/contract/documents', { contract_id })).body.Items[0].audience;
  await expect.poll(audience).toBe('everyone');
});

const DEAL = {
  'Street Address': '4120 East Sample Road',
  City: 'Phoenix',
  State: 'AZ',
  'ZIP Code': '85018',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-09',
};

test('corrections between two tries of Create Contract are stored, on one contract', async () => {
  const page = await open('/add-contract');
  await fill(page, DEAL);
  app.loseNextAnswer('POST /api/contract');
  await press(page, 'Create Contract');
  await see(page, /it is safe to try again/);
  await fill(page, { 'Closing Date': '2027-04-16' });
  await press(page, 'Create Contract');
  await arriveAt(/contract-details/);
  expect((await agent.get('/contracts')).body.Items).toMatchObject([{ closing_date: '2027-04-16' }]);
});

test('corrections between two tries of adding a person are stored, on one person', async () => {
  const id = await agent.createContract({ buyer_name: 'Bea', seller_name: 'Sal' });
  const page = await open(`/contract-people/${id}`);
  await fill(page, { Name: 'Olive', Email: 'olive@example.con' });
  app.loseNextAnswer('POST /api/contract/people');
  await press(page, 'Add');
  await see(page, /it is safe to try again/);
  await fill(page, { Email: 'olive@example.com' });
  await press(page, 'Add');
  await expectFilled(page, { Name: '' });
  expect((await agent.readContract(id)).people.slice(2)).toMatchObject([{ email: 'olive@example.com' }]);
});

test('the same deal is added a second time only after a question that links the first', async () => {
  const id = await agent.createContract();
  const page = await open('/add-contract');
  await fill(page, DEAL);
  await press(page, 'Create Contract');
  const link = await find(part(page, 'dialog'), 'link', /4120 E Sample Rd/);
  expect(link.getAttribute('href')).toBe(`/contract-details/${id}`);
  await press(page, 'Back to editing');
  expect((await agent.get('/contracts')).body.Items).toHaveLength(1);
  await press(page, 'Create Contract');
  await press(page, 'Add it anyway');
  await arriveAt(/contract-details/);
  expect((await agent.get('/contracts')).body.Items).toHaveLength(2);
});
