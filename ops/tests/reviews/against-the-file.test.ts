import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { amendmentPdf, contractPdf, IN_CONTRACT_PDF } from '#ops/testing/signed-files.ts';
import { pdfOf, write } from '#workers/reading/testing/files.ts';
import { dropOutdatedReadings } from '#workers/reviews/readings.ts';
import { useDesk } from './testing/desk.ts';

const desk = useDesk();

async function checksOf(office) {
  const checks = async () => (await office.queue()).Items.map(({ check }) => check);
  await expect
    .poll(checks, { timeout: 50_000 })
    .not.toContainEqual(expect.objectContaining({ state: 'waiting' }));
  return checks();
}

test('the queue shows each price and date that differs from the file, as the file stands now', async () => {
  const office = await desk.office();
  const file = await office.file({ ...IN_CONTRACT_PDF, sale_price: 458_800 });
  await file.upload({}, await contractPdf());
  await file.upload({ name: 'Amendment.pdf' }, await amendmentPdf());
  expect(await checksOf(office)).toMatchObject([
    {
      state: 'contract',
      other_property: null,
      differences: [
        { field: 'sale_price', document: '$485,800', file: '$458,800', page: 1, amended_on: null },
      ],
      agrees: ['Earnest money', 'Acceptance date', 'Closing date'],
    },
    {
      state: 'amendment',
      differences: [{ field: 'closing_date', document: 'Apr 16, 2027', file: 'Apr 09, 2027' }],
    },
  ]);

  await file.edit({ sale_price: 485_800 });
  const amendment = { closing_date: '2027-04-16', signed_on: '2027-03-02', reason: 'The lender' };
  const { version } = await file.read();
  expect((await file.rule('amendment', { ...amendment, version }, office.agent)).status).toBe(200);
  expect((await checksOf(office)).map(({ differences }) => differences)).toMatchObject([
    [{ field: 'closing_date', document: 'Apr 09, 2027', amended_on: '2027-03-02' }],
    [],
  ]);
});

test('it says so when a document is for another property, is no contract, or cannot be read', async () => {
  const office = await desk.office();
  const file = await office.file({ ...IN_CONTRACT_PDF, address: '77 Other Way' });
  const report = await pdfOf((page) => write(page, 'A made-up report on the roof, which is sound', 72, 90));
  const ids = [];
  for (const content of ['%PDF-1.7 and no more', await contractPdf(), report, 'Plain words'])
    ids.push(await file.upload({}, content));
  expect(await checksOf(office)).toMatchObject([
    { state: 'unreadable', problem: expect.stringMatching(/damaged/) },
    { state: 'contract', other_property: '4120 E Sample Rd' },
    { state: 'other', differences: [] },
    { state: 'unreadable', problem: 'Only a PDF, JPEG or PNG can be read.' },
  ]);

  // What was read from a withdrawn document goes with it.
  const kept = () =>
    sql`select from queue_readings where contract_id = ${file.contract_id}`.execute(desk.server.db);
  expect((await kept()).rows).toHaveLength(3);
  for (const id of ids) await file.as(office.agent).withdraw(id);
  await dropOutdatedReadings(desk.server.db);
  expect((await kept()).rows).toEqual([]);
});

test('an approved contract is still held against the file, when the team changes that later', async () => {
  const office = await desk.office();
  const file = await office.file(IN_CONTRACT_PDF);
  const document_id = await file.upload({}, await contractPdf());
  await checksOf(office);
  await file.approve(document_id);
  await dropOutdatedReadings(desk.server.db);
  const conflicts = async () => (await file.checklist()).other_documents[0].conflicts;
  expect(await conflicts()).toEqual([]);
  await file.edit({ sale_price: 400_000, address: '77 Other Way' });
  expect(await conflicts()).toEqual([
    'It is for 4120 E Sample Rd',
    'Sale price: $485,800 here, and $400,000 on the file',
  ]);
});
