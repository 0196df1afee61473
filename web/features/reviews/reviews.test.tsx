import { expect, test } from 'vitest';
import { documentsOf } from '#ops/testing/documents.ts';
import { useApp } from '#web/testing/app.ts';
import { all, check, eventually, fill, find, follow, gone, part, press, see } from '#web/testing/page.ts';

const app = useApp({ now: '2027-03-10T19:00:00.000Z' });

const ITEMS = [
  { item_id: 'offer', name: 'Offer' },
  { item_id: 'agency', name: 'Agency disclosure' },
];

async function office(items?) {
  const broker = await app.product.user('broker', { name: 'Bea Broker' });
  const agent = await app.product.user('agent', { name: 'Al Agent' });
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  if (items) await broker.put('/brokerage/checklist', { items });
  const contract_id = await agent.createContract({ side: 'buyer' });
  const documents = documentsOf(app.product, agent, contract_id);
  return {
    broker,
    agent,
    contract_id,
    path: `/contract-details/${contract_id}/documents`,
    upload: async (name, query = {}) => (await documents.upload(name, { name, ...query })).document_id,
    stored: async () => (await broker.get('/brokerage/checklist')).body,
    checklist: async () => (await broker.get('/contract/checklist', { contract_id })).body,
  };
}

async function answer(page, values, button) {
  const dialog = part(page, 'dialog');
  await fill(dialog, values);
  await press(dialog, button);
}

test('an office with no checklist is led to the suggested one, edits it and saves it', async () => {
  const { broker, stored, checklist } = await office();
  const page = await app.openAs(broker, 'Agent', '/brokerage/documents');
  await see(page, 'No documents at all');
  await follow(page, 'Start from the suggested one');
  await press(page, 'Remove Proof of funds');
  await press(page, 'Add a document');
  await check(page, 'We represent the buyer');
  await answer(
    page,
    { 'Document name': 'Buyer advisory', States: 'Arizona, Narnia', 'Due with': 'accepted' },
    'Done',
  );
  await see(page, /“Narnia” is not a US state/);
  await answer(page, { States: 'Arizona, nv' }, 'Done');
  await see(page, /AZ, NV · We represent the buyer · Due: Acceptance/);
  expect((await stored()).version).toBe(0);

  await press(page, 'Save checklist');
  await see(page, 'Saved. Open files follow it now.');
  expect((await stored()).items.map(({ name }) => name)).not.toContain('Proof of funds');
  expect((await checklist()).Items).toContainEqual(expect.objectContaining({ name: 'Buyer advisory' }));
});

test("a change to the checklist needs a reason, and keeps another broker's change", async () => {
  app.expectFailedRequests(409);
  const { broker, stored } = await office(ITEMS);
  const page = await app.openAs(broker, 'Agent', '/brokerage/checklist');
  await press(page, 'Remove Offer');
  await press(page, 'Save checklist');
  await see(page, /^Give a reason/);
  await broker.put('/brokerage/checklist', { items: [...ITEMS, { item_id: 'wire', name: 'Wire advisory' }] });
  await fill(page, { 'Reason for the change': 'The title company keeps it' });
  await press(page, 'Save checklist');
  await see(page, 'Wire advisory');
  await press(page, 'Save checklist');
  await see(page, 'Saved. Open files follow it now.');
  expect(await stored()).toMatchObject({
    items: [{ item_id: 'agency' }, { item_id: 'wire' }],
    reason: 'The title company keeps it',
  });
});

test("a broker changes the office's periods", async () => {
  app.expectFailedRequests(400);
  const { broker } = await office(ITEMS);
  const page = await app.openAs(broker, 'Agent', '/brokerage/checklist');
  await press(page, 'Change the periods');
  await answer(page, { 'Review period': 'two' }, 'Save');
  await see(page, 'Review period must be a whole number from 1 to 60');
  await answer(page, { 'Review period': '2', 'Years to keep a file': '5' }, 'Save');
  await see(page, '2 business days');
  await see(page, '5 years');
});

test('a broker waives, asks, holds and changes a decision on the file, and the team can do none of it', async () => {
  const { broker, agent, contract_id, path, upload, checklist } = await office(ITEMS);
  const document_id = await upload('Offer.txt', { item_id: 'offer' });
  await broker.post('/contract/document/review', {
    contract_id,
    document_id,
    version: 1,
    decision: 'approved',
  });

  const page = await app.openAs(broker, 'Agent', path);
  await press(page, 'Waive Agency disclosure');
  await answer(page, { Reason: 'Signed at the listing' }, 'Waive');
  await see(page, 'Complete');
  await press(page, 'Return Offer.txt');
  await answer(page, { 'What must be mended': 'It is the wrong offer' }, 'Return');
  await gone(page, 'dialog');
  await press(page, 'Ask for another document');
  await answer(page, { 'Document name': 'Septic report', Reason: 'It has a tank' }, 'Ask the team');
  await gone(page, 'dialog');
  await press(page, 'Put on hold');
  await answer(page, { Reason: 'A complaint' }, 'Put on hold');
  await see(page, 'On hold by Bea Broker: A complaint');
  expect((await checklist()).Items.map(({ state }) => state)).toEqual(['returned', 'waived', 'missing']);

  await follow(page, 'Timeline');
  await press(page, 'Review');
  await see(page, 'Still open: Offer is returned; Septic report is missing.');

  await app.openAs(agent, 'Agent', '/today');
  await see(page, /Asked for: Septic report. “It has a tank”/);
  await follow(page, 'Checklist: 4120 E Sample Rd');
  await find(page, 'button', 'Upload Septic report');
  expect(all(page, 'button', /Waive|Ask|hold|Approve/)).toEqual([]);
  await follow(page, 'Timeline');
  await see(page, /1 of 3 approved or waived · Keep until 7 years after/);
});

test('the team files a document as an item', async () => {
  const { agent, path, upload, checklist } = await office(ITEMS);
  await upload('Scan.txt');
  const page = await app.openAs(agent, 'Agent', path);
  await press(page, 'More for Scan.txt');
  await (await find(page, 'menuitem', 'Share or move')).click();
  await answer(page, { 'Checklist item': 'agency' }, 'Save');
  await gone(page, 'dialog');
  expect((await checklist()).Items[1]).toMatchObject({
    state: 'submitted',
    documents: [{ name: 'Scan.txt' }],
  });
});

test('at the desk a broker chooses the item, and a decision that fails keeps its note and its document', async () => {
  app.expectFailedRequests(503);
  const { broker, path, upload, checklist } = await office(ITEMS);
  for (const name of ['First.txt', 'Second.txt']) await upload(name);
  const page = await app.openAs(broker, 'Agent', path);
  await follow(page, 'Review Second.txt');
  const desk = part(page, 'dialog', 'Second.txt');
  await fill(desk, { 'Checklist item': 'agency' });
  await press(desk, 'Return');
  app.failNext('POST /api/contract/document/review');
  await answer(page, { 'What must be mended': 'Not dated' }, 'Return to the team');
  await find(desk, 'alert');
  await press(desk, 'Return to the team');
  await see(page, 'Returned Second.txt.');
  await eventually(() => expect(all(page, 'button', /\.txt$/)).toHaveLength(1));
  expect((await checklist()).Items[1]).toMatchObject({
    state: 'returned',
    documents: [{ note: 'Not dated' }],
  });
});
