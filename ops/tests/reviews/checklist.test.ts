import { expect, test } from 'vitest';
import { accept } from '#domain/decision.ts';
import { OFFER, useDesk } from './testing/desk.ts';

const desk = useDesk();

const item = (item_id, only = {}) => ({ item_id, name: `The ${item_id} form`, ...only });
const lacking = async ({ broker }, query?) =>
  (await broker.get('/brokerage/missing-documents', query)).body.Items;

async function requireOnStep(office, file, step_id, document) {
  const { steps, version } = await file.read();
  const { contract_id } = file;
  const changed = steps.map((step) => (step.step_id === step_id ? { ...step, document } : step));
  expect((await office.agent.put('/contract/steps', { contract_id, version, steps: changed })).status).toBe(
    200,
  );
}

test('a file gets the items of its state, side, financing and HOA, each due with its step', async () => {
  const office = await desk.office([
    item('all', { due_step: 'inspection' }),
    item('texas', { states: ['Texas'] }),
    item('buyers', { sides: ['buyer'] }),
    item('sellers', { sides: ['seller'] }),
    item('dual', { sides: ['both'] }),
    item('cash', { financings: ['cash'] }),
    item('loan', { financings: ['loan', 'va'] }),
    item('hoa', { hoa: true }),
  ]);
  const idsOf = async (fields) => Object.keys(await (await office.file(fields)).states());
  const texas = { city: 'Austin', state: 'TX', zipcode: '78701', plan: 'texas' };
  expect(await idsOf({})).toEqual(['all', 'buyers', 'loan']);
  expect(await idsOf({ side: 'both' })).toEqual(['all', 'buyers', 'sellers', 'dual', 'loan']);
  expect(await idsOf({ ...texas, side: 'seller', financing: 'cash', hoa: true })).toEqual([
    'all',
    'texas',
    'sellers',
    'cash',
    'hoa',
  ]);

  const file = await office.file({ plan: 'arizona' });
  expect((await file.checklist()).Items[0]).toMatchObject({
    state: 'missing',
    source: 'office',
    step_id: 'repair-request',
    due_date: '2027-03-11',
  });
});

test('a changed checklist reaches open files, leaves ended ones, and catches up with one that is reinstated', async () => {
  const office = await desk.office([OFFER]);
  const [open, closed, cancelled] = [await office.file(), await office.file(), await office.file()];
  await closed.close('2027-03-03');
  await cancelled.rule('cancel', { reason: 'title', earnest_money: 'buyer' }, office.agent);
  const change = { items: [OFFER, item('wire')], reason: 'Our insurer asks for it' };
  expect((await office.broker.put('/brokerage/checklist', change)).body.version).toBe(2);

  expect(await open.states()).toEqual({ offer: 'missing', wire: 'missing' });
  expect([await closed.states(), await cancelled.states()]).toEqual([
    { offer: 'missing' },
    { offer: 'missing' },
  ]);
  expect((await open.history()).at(-1)).toMatchObject({
    sentence: expect.stringMatching(/^Applied version 2 .* needs .The wire form.\.$/),
    why: 'Our insurer asks for it',
  });

  await cancelled.rule('reinstate', { reason: 'Title cleared' }, office.agent);
  await expect.poll(cancelled.states).toEqual({ offer: 'missing', wire: 'missing' });
});

test('a job finishes a change that its request did not', async () => {
  const office = await desk.office();
  const file = await office.file();
  const rule = { id: 'late', name: 'Late', states: [], sides: [], financings: [], hoa: null, dueStep: null };
  await desk.server.product.deps.brokerages.execute(office.brokerage_id, {
    actor: { kind: 'system' },
    decide: () => accept({ type: 'ChecklistChanged', data: { rules: [rule], reason: '' } }),
  });
  await expect.poll(file.states).toEqual({ late: 'missing' });
});

test('a checklist can be sent back as it was read, and a second broker cannot overwrite a change unseen', async () => {
  const { broker, partner } = await desk.office([OFFER]);
  const { body: read } = await partner.get('/brokerage/checklist');
  expect((await partner.put('/brokerage/checklist', read)).body.version).toBe(1);
  await broker.put('/brokerage/checklist', { ...read, items: [OFFER, item('wire')] });
  const late = await partner.put('/brokerage/checklist', { ...read, items: [] });
  expect([late.status, late.body.conflicts[0].theirs]).toEqual([409, 2]);

  const refusalOf = async (items) => (await broker.put('/brokerage/checklist', { items })).body.error;
  expect(await refusalOf([OFFER, OFFER])).toBe('Two items have the same item_id');
  expect(await refusalOf([item('step:closing')])).toBe('item_id cannot hold a colon');
  expect((await broker.get('/brokerage/checklist')).body.items).toHaveLength(2);
});

test('a new brokerage can start with the suggested checklist', async () => {
  const broker = await desk.server.user('broker');
  const contract_id = await broker.createContract({ side: 'seller' });
  await broker.post('/brokerage', {
    name: 'New Realty',
    contract_ids: [contract_id],
    suggested_checklist: true,
  });
  const ids = (await broker.get('/contract/checklist', { contract_id })).body.Items.map(
    (each) => each.item_id,
  );
  expect(ids).toEqual(expect.arrayContaining(['purchase-contract', 'listing-agreement']));
  expect(ids).not.toContain('buyer-agreement');
});

test("a step's required document joins the list, and the team cannot switch it off", async () => {
  const office = await desk.office();
  const file = await office.file();
  await requireOnStep(office, file, 'inspection', 'required');
  expect(await file.states()).toEqual({ 'step:inspection': 'missing' });
  await file.edit({ steps: [{ step_id: 'inspection', status: 'Not required' }] });
  expect(await file.states()).toEqual({ 'step:inspection': 'missing' });
  await requireOnStep(office, file, 'inspection', 'optional');
  expect(await file.states()).toEqual({ 'step:inspection': 'missing' });

  await file.upload({ item_id: 'step:inspection' });
  expect(await file.states()).toEqual({ 'step:inspection': 'submitted' });
  expect((await file.as(office.agent).list()).Items[0].step_id).toBe('inspection');
});

test('a broker waives an item with a reason, and can ask for it again, or for one that only this file needs', async () => {
  const office = await desk.office([OFFER]);
  const file = await office.file();
  const waive = (reason, by?) => file.rule('checklist/waive', { item_id: 'offer', reason }, by);
  expect([(await waive('')).status, (await waive('Mine', office.agent)).status]).toEqual([400, 403]);
  await waive('The other office holds it');
  expect(await file.checklist()).toMatchObject({
    complete: true,
    Items: [{ state: 'waived', ruling: { by: office.broker.email, reason: 'The other office holds it' } }],
  });
  expect(await lacking(office)).toEqual([]);
  expect((await waive('Another reason', office.partner)).status).toBe(409);

  await file.rule('checklist/request', { item_id: 'offer', reason: 'They lost it' });
  for (const name of ['Septic report', 'SEPTIC REPORT'])
    await file.rule('checklist/request', { name, reason: 'It has a tank' });
  expect(await file.checklist()).toMatchObject({
    complete: false,
    Items: [
      { item_id: 'offer', state: 'missing' },
      { name: 'Septic report', state: 'missing', source: 'broker' },
    ],
  });
});

test('a file with no documents at all is listed as lacking, with no checklist too', async () => {
  const office = await desk.office();
  const file = await office.file();
  expect(await lacking(office)).toMatchObject([
    { contract_id: file.contract_id, no_documents: true, items: [] },
  ]);
  expect((await office.broker.get('/brokerage/missing-documents/export')).body).toContain(
    'No documents at all',
  );
  expect((await file.checklist()).complete).toBe(false);
  const document_id = await file.upload();
  expect(await lacking(office)).toEqual([]);
  await file.as(office.agent).withdraw(document_id);
  expect(await lacking(office)).toHaveLength(1);
});

test('what is missing or returned is listed as lacking, and is due once its step is completed', async () => {
  const office = await desk.office([OFFER, item('report', { due_step: 'inspection' }), item('later')]);
  const file = await office.file();
  expect(await lacking(office, { steps: 'completed' })).toEqual([]);
  await file.sendBack(await file.upload({ item_id: 'offer' }));
  await file.edit({ steps: [{ step_id: 'inspection', status: 'Completed' }] });
  expect((await lacking(office))[0].items).toHaveLength(3);
  expect((await lacking(office, { steps: 'completed' }))[0].items).toMatchObject([
    { item_id: 'offer', state: 'returned' },
    { item_id: 'report', state: 'missing' },
  ]);
});

test('Today wants a missing document from a week before it is due, until 30 days after the deal ends', async () => {
  const office = await desk.office([item('report', { due_step: 'inspection' }), item('statement')]);
  const file = await office.file({ plan: 'arizona' });
  async function wantedOn(instant) {
    await office.moveTo(instant);
    return (await office.wanted(office.coordinator)).flatMap(({ wanted }) =>
      wanted.map((each) => each.item_id),
    );
  }
  // Phoenix is seven hours behind.
  expect(await wantedOn('2027-03-04T06:59:00Z')).toEqual([]);
  expect(await wantedOn('2027-03-04T07:00:00Z')).toEqual(['report']);
  expect(await wantedOn('2027-04-09T19:00:00Z')).toEqual(['report', 'statement']);
  await file.close('2027-04-09');
  expect(await wantedOn('2027-05-09T19:00:00Z')).toEqual(['report', 'statement']);
  expect(await wantedOn('2027-05-10T19:00:00Z')).toEqual([]);
  await file.rule('checklist/request', { item_id: 'statement', reason: 'For the audit' });
  expect(await wantedOn('2028-01-01T19:00:00Z')).toEqual(['statement']);
});
