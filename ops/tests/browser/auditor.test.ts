import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { beforeAll, expect, test } from 'vitest';
import { acceptInvitation, foundBrokerage, inviteMember } from '#domain/brokerages/membership.ts';
import { createContract } from '#domain/contracts/create-contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { newContractInput } from '#domain/contracts/input.ts';
import { DEFAULT_PLAN } from '#domain/plans/default-plan.ts';
import { amend, cancel, during } from '#ops/demo/commands.ts';
import { setStage } from '#ops/demo/stage.ts';
import {
  chooseFromMenu,
  expectAccessible,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { SAMPLE_CONTRACT } from '#ops/testing/client.ts';
import { readExport } from '#ops/verify/read-export.ts';
import { exportFaults } from '#ops/verify/verify-export.ts';

const browser = useBrowser({ now: '2027-08-10T19:00:00.000Z' });
const IN_PHOENIX = { timezoneId: 'America/Phoenix' };
let broker;
let agent;

const closeOn = (day) => (contract, context) => {
  const steps = contract.steps.map(({ id, dueDate, role }) => ({
    step_id: id,
    status: 'Completed',
    completed_on: role === 'closing' ? day : dueDate,
  }));
  return editContract(contract, { edit: { contract_id: contract.id, steps }, base: contract }, context);
};

// Four deals accepted on May 20, to close on June 25.
beforeAll(async () => {
  [broker, agent] = [await browser.product.user('broker'), await browser.product.user('agent')];
  const { store, views } = browser.product.product.deps;
  const stage = setStage(store);
  const [id, at] = [randomUUID(), during('2027-05-20', '09:00')];
  const asBroker = { id, email: broker.email, at };
  await stage.onBrokerage(asBroker, (none) =>
    foundBrokerage(none, { id, name: 'Sample Realty' }, { email: broker.email, bringing: [] }),
  );
  await stage.onBrokerage(asBroker, (office) =>
    inviteMember(office, { email: agent.email, role: 'agent' }, broker.email),
  );
  await stage.onBrokerage({ id, email: agent.email, at }, (office) =>
    acceptInvitation(office, { email: agent.email, bringing: [] }),
  );

  const lateLoan = amend({ closingDaysLater: 14, reason: 'The loan is late' }, '2027-06-18');
  const fallThrough = cancel({ reason: 'inspection', details: '', earnestMoney: 'buyer' });
  const deals = [
    ['1 Punctual St', 100_000, ['2027-06-25', '16:00', closeOn('2027-06-25')]],
    [
      '2 Slipped St',
      200_000,
      ['2027-06-18', '10:15', lateLoan],
      ['2027-07-09', '16:00', closeOn('2027-07-09')],
    ],
    ['3 Fallen St', 400_000, ['2027-05-29', '16:00', fallThrough]],
    // It closed on June 29, which nobody entered until June 30 had just ended in Phoenix.
    ['4 Midnight St', 800_000, ['2027-07-01', '00:00', closeOn('2027-06-29')]],
  ];
  for (const [address, sale_price, ...acts] of deals) {
    const scene = { id: randomUUID(), agent: agent.email, email: agent.email, at };
    const dates = { contract_acceptance_date: '2027-05-20', closing_date: '2027-06-25' };
    const input = newContractInput.parse({ ...SAMPLE_CONTRACT, ...dates, address, sale_price });
    await stage.onContract(scene, (none, context) =>
      createContract(
        none,
        { id: scene.id, input, plan: DEFAULT_PLAN, profile: {}, brokerage: context.brokerage },
        context,
      ),
    );
    for (const [day, time, command] of acts)
      await stage.onContract({ ...scene, at: during(day, time) }, command);
  }
  await views.reach(await store.head(), 60_000);
}, 120_000);

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  const path = await file.path();
  return { path, name: file.suggestedFilename(), text: await readFile(path, 'utf8') };
}

const row = (page, text) => page.getByRole('row').filter({ hasText: text });
const addresses = async (page) =>
  (await page.locator('tbody a').allTextContents()).map((text) => text.split(',')[0]).sort();
const openLink = (page, name) => page.getByRole('link', { name }).click();

async function openFile(address) {
  const page = await browser.openAs(broker, 'Agent', '/brokerage', IN_PHOENIX);
  await openLink(page, address);
  return page;
}

test('"Show me the transaction log, cancelled deals included"', async () => {
  const page = await browser.openAs(broker, 'Agent', '/', IN_PHOENIX);
  await follow(page, 'See all of Sample Realty');
  await follow(page, 'Transaction Log');
  await see(row(page, '2027-0003'), 'May 29, 2027 · Inspection');
  expect(await addresses(page)).toEqual(['1 Punctual St', '2 Slipped St', '3 Fallen St', '4 Midnight St']);
  await expectAccessible(page);

  await fill(page, { 'As of': '2027-05-28' });
  await see(row(page, '2027-0003'), 'Pending');
  const { name, text } = await download(page, 'Download CSV');
  expect(name).toBe('transaction-log-as-of-2027-05-28.csv');
  expect(text).toContain('2027-0003,Pending,3 Fallen St');
  expect(text).toContain(',2027-05-29T06:59:59.999Z\r\n');
  await press(page, 'Back to now');
  await see(row(page, '2027-0003'), 'Cancelled');
  expect((await download(page, 'Download CSV')).text).toMatch(
    /2027-0003,Cancelled,.*,Inspection,Returned to the buyer/,
  );
});

test('"Who moved this date, when, and from what?"', async () => {
  const page = await openFile('2 Slipped St');
  await follow(page, 'History');
  await fill(page, { Step: 'closing' });
  const entry = page
    .getByRole('list', { name: 'History entries' })
    .locator('> li')
    .filter({ hasText: 'Moved' });
  await see(entry, /^Moved the closing date .* from Jun 25, 2027 to Jul 09, 2027\.$/);
  await see(entry, agent.email);
  await see(entry, 'Jun 18, 2027, 10:15 AM MST');
  await see(entry, /The loan is late$/);
});

test('"Show me your review"', async () => {
  const page = await openFile('1 Punctual St');
  await press(page, 'Review');
  await fill(page, { 'Note (optional)': 'Disclosures are on file' });
  await press(page, 'Sign off');
  await see(page, new RegExp(`Reviewed by ${broker.email} on Aug 10, 2027, 12:\\d\\d PM MST`));
  await see(page, 'Disclosures are on file');
  await expectAccessible(page);
  await follow(page, 'History');
  await see(page, /^Signed off a review/);

  await chooseFromMenu(page, 'Brokerage');
  await fill(page, { Review: 'needed' });
  await see(page, '3 contracts, by closing date');
  await follow(page, 'Transaction Log');
  await see(row(page, '2027-0001'), 'Aug 10, 2027');
});

test('"What was pending on June 30?"', async () => {
  const page = await browser.openAs(broker, 'Agent', '/reports', IN_PHOENIX);
  await page.getByRole('link', { name: 'Pending 0 $0' }).waitFor();
  await fill(page, { 'As of': '2027-06-30' });
  await see(page, 'As of Jun 30, 2027, 11:59 PM MST');
  await see(page, /^You are looking at the past/);
  expect(new URL(page.url()).searchParams.get('as_of')).toBe('2027-07-01T06:59:59.999Z');
  await follow(page, 'Pending 2 $1,000,000');
  await see(page, '2 contracts, by closing date');
  expect(await addresses(page)).toEqual(['2 Slipped St', '4 Midnight St']);
  await expectAccessible(page);
  await openLink(page, '4 Midnight St');
  await see(page, 'As it stood on Jun 30, 2027, 11:59 PM MST');
  await see(page, 'Pending');
});

test('"Show me that nothing was altered"', async () => {
  const page = await openFile('3 Fallen St');
  await follow(page, 'History');
  await see(page, 'No alteration found');
  const { path } = await download(page, 'Signed JSON');
  expect(exportFaults(await readExport(path))).toEqual([]);
});

test("on a phone, an agent's reports hold the right figures, and a column opens its contracts", async () => {
  browser.expectFailedRequests(400);
  const page = await browser.openAs(agent, 'Agent', '/reports', { ...PHONE, ...IN_PHOENIX });
  const report = (name) => page.getByRole('region', { name });
  await see(report('Days from Acceptance to Closing'), '40 days is the median. The average is 42.');
  await see(report('Fall-through'), '25% were cancelled: 1 of the 4 deals that ended.');
  await see(report('How Far Closings Slip'), /^67% closed after .* Median: 4 days late/);
  await report('On Time by Step')
    .getByRole('link', { name: /^1 late: Recording/ })
    .waitFor();
  await report('Closed by Month').getByText('Show as a table').click();
  await see(row(page, 'Jun 2027'), '$900,000');
  const columns = report('Closed by Month').locator('.recharts-bar-rectangle path');
  await columns.last().waitFor();
  await expectAccessible(page);
  await columns.last().click();
  await see(page, 'Closed in Jul 2027');
  await see(page, '1 contract, by closing date');
  expect(await addresses(page)).toEqual(['2 Slipped St']);

  await follow(page, 'Back to Reports');
  await fill(page, { Period: 'Other dates', From: '2027-06-01', To: '2027-06-30' });
  await see(page, 'My contracts, Jun 01, 2027 to Jun 30, 2027');
  await page.reload();
  await page.getByRole('link', { name: 'Closed 2 $900,000' }).waitFor();
  expect((await download(page, 'Download CSV')).text).toContain('Summary,Cancelled,0,0');

  await page.goto('/reports?as_of=yesterday');
  await see(page, /^as_of must be an instant/);
  await press(page, 'Back to now');
  await page.getByRole('link', { name: 'Closed 3 $1,100,000' }).waitFor();
});
