import { expect, test } from 'vitest';
import { keepUntil } from '#domain/contracts/checklist/periods.ts';
import { useDesk } from './testing/desk.ts';

const desk = useDesk();

test("a file is kept for seven years after it closes or is cancelled, or for the office's own number", async () => {
  const office = await desk.office();
  const files = [await office.file(), await office.file(), await office.file()];
  await files[1].close('2027-03-03');
  await files[2].rule(
    'cancel',
    { reason: 'title', earnest_money: 'buyer', cancelled_on: '2027-03-02' },
    office.agent,
  );
  const dates = () => Promise.all(files.map(async (file) => (await file.checklist()).keep_until));
  expect(await dates()).toEqual([null, '2034-03-03', '2034-03-02']);
  await office.broker.patch('/brokerage/policy', { keep_years: 3 });
  expect(await dates()).toEqual([null, '2030-03-03', '2030-03-02']);
  expect([keepUntil('2028-02-29', 7), keepUntil('2028-02-29', 4)]).toEqual(['2035-03-01', '2032-02-29']);
});

test("two brokers' changes to the policy merge, unless they are to the same number", async () => {
  const { broker, partner } = await desk.office();
  const { body: was } = await broker.get('/brokerage/policy');
  expect(was).toEqual({ review_days: 3, keep_years: 7 });
  await broker.patch('/brokerage/policy', { ...was, review_days: 5, was });
  await partner.patch('/brokerage/policy', { ...was, keep_years: 10, was });
  expect((await partner.patch('/brokerage/policy', { review_days: 2, was })).status).toBe(409);
  expect((await broker.get('/brokerage/policy')).body).toEqual({ review_days: 5, keep_years: 10 });
});

test('only a broker withdraws an approved document, with a reason, even after returning it', async () => {
  const office = await desk.office();
  const file = await office.file();
  const document_id = await file.upload();
  await file.approve(document_id);
  await file.sendBack(document_id);
  expect((await file.as(office.agent).withdraw(document_id)).status).toBe(403);
  expect((await file.rule('document/withdraw', { document_id, version: 1, reason: '' })).status).toBe(400);
  expect((await file.as(office.broker).withdraw(document_id)).status).toBe(200);
});

test('nothing leaves a held file but by a broker, until the hold is lifted', async () => {
  const office = await desk.office();
  const file = await office.file();
  const { contract_id } = file;
  expect((await file.rule('hold', { reason: '' })).status).toBe(400);
  await file.rule('hold', { reason: 'A complaint' });
  expect((await file.checklist()).hold).toMatchObject({ by: office.broker.email, reason: 'A complaint' });

  const ids = [await file.upload(), await file.upload()];
  const archive = () =>
    office.agent.patch('/contract/archive', { contract_id, contract_archive_notes: 'Twice' });
  const refusals = [
    await file.as(office.agent).withdraw(ids[0]),
    await archive(),
    await file.rule('release', {}),
  ];
  expect(refusals.map(({ status }) => status)).toEqual([403, 409, 409]);
  expect((await file.as(office.broker).withdraw(ids[1])).status).toBe(200);

  await file.rule('hold/lift', { reason: 'Dismissed' });
  expect([(await file.as(office.agent).withdraw(ids[0])).status, (await archive()).status]).toEqual([
    200, 200,
  ]);
  expect((await file.history()).filter(({ type }) => type.startsWith('Hold')).map(({ why }) => why)).toEqual([
    'A complaint',
    'Dismissed',
  ]);
});
