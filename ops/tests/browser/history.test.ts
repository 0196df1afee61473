import { expect, test } from 'vitest';
import { seal } from '#event-store/chain.ts';
import {
  expectAccessible,
  field,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { readExport } from '#ops/verify/read-export.ts';
import { tamper } from '#ops/verify/testing/tamper.ts';
import { exportFaults } from '#ops/verify/verify-export.ts';
import { listSetAside } from '#projections/runner/set-aside/set-aside.ts';

// ProcessRole past eleven at night in Phoenix, where it is still Mar 10. The log is in Postgres, for SQL to alter.
const browser = useBrowser({ now: '2027-03-11T06:30:00.000Z', env: { EVENTSTORE_URL: undefined } });

test('who moved a date is found, the contract opens as it stood, and an export joins the history', async () => {
  const [agent, coordinator] = [
    await browser.product.user('agent'),
    await browser.product.user('coordinator'),
  ];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  const contract_id = await agent.createContract({ sale_price: 450000 });
  const terms = { closing_date: '2027-04-16', signed_on: '2027-03-09', reason: 'Lender needs a week' };
  expect(
    (await coordinator.post('/contract/amendment', { contract_id, version: 1, ...terms })).body.version,
  ).toBeGreaterThan(1);
  await agent.editContract(contract_id, { sale_price: 445000 });
  const closing = (await agent.readContract(contract_id)).steps[11];

  const page = await browser.openAs(agent, 'Agent', `/contract-details/${contract_id}`, {
    timezoneId: 'Asia/Tokyo',
  });
  await follow(page, 'History');
  await see(page, 'No alteration found');
  const commands = page.getByRole('list', { name: 'History entries' }).locator('> li');
  await expect.poll(() => commands.count()).toBe(3);
  await expectAccessible(page);

  await fill(page, { Step: closing.step_id, Person: coordinator.email });
  await expect.poll(() => commands.count()).toBe(1);
  await see(commands, `${coordinator.email} for ${agent.email}`);
  await see(commands, /^Mar 10, 2027, 11:3\d PM MST$/);
  await see(commands, `Moved the closing date (“${closing.title}”) from Apr 09, 2027 to Apr 16, 2027.`);
  await see(commands, 'Amendment signed Mar 09, 2027: Lender needs a week');

  await commands.getByRole('link').click();
  await see(page, /^As it stood on Mar 10, 2027/);
  await see(page, '$450,000');
  await expectAccessible(page);
  await follow(page, 'Back to History');
  expect(await field(page, 'Person').inputValue()).toBe(coordinator.email);

  await fill(page, { Step: '', Person: '', 'As it stood at the end of': '2027-03-10' });
  await press(page, 'Show');
  await see(page, '$445,000');
  expect(new URL(page.url()).searchParams.get('as_of')).toBe('2027-03-11T06:59:59.999Z');
  await follow(page, 'Back to History');

  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Signed JSON')]);
  expect(download.suggestedFilename()).toBe('history-4120-e-sample-rd.json');
  expect(exportFaults(await readExport(await download.path()))).toEqual([]);
  await see(commands.first(), /^Exported the history up to version \d+ as signed JSON/);
});

test("a deleted contract's history opens on a phone, and names an altered event", async () => {
  const agent = await browser.product.user('agent');
  const contract_id = await agent.createContract();
  await agent.editContract(contract_id, { sale_price: 450000 });
  await agent.patch('/contract/archive', { contract_id, contract_archive_notes: 'Entered twice' });
  await tamper(
    browser.product.db,
    `update events set data = '{"salePriceCents": 100}' where stream = 'contract-${contract_id}' and version = 2`,
  );
  const page = await browser.openAs(agent, 'Agent', `/contract-history/${contract_id}`, PHONE);
  await see(page, 'Entered twice');
  await see(page.getByRole('alert'), /version 2 \(SalePriceCorrected, event .+\) was edited/);
  await see(
    page.getByRole('listitem').filter({ hasText: 'Entered the sale price as $1.' }).last(),
    'Altered',
  );
  await expectAccessible(page);
});

test('the past has its documents, and a contract that cannot be read is named above the lists', async () => {
  const agent = await browser.product.user('agent');
  const id = await agent.createContract();
  const file = documentsOf(browser.product, agent, id);
  await file.upload('offer');
  const { document_id, version } = await file.upload('wrong', { name: 'Wrong.pdf' });
  await file.withdraw(document_id);
  await file.upload('later', { name: 'Later.pdf' });

  const page = await browser.openAs(agent, 'Agent', `/contract-history/${id}?version=${version}`);
  await see(page, /^As it stood on/);
  await see(page, 'Offer.pdf');
  await see(page, 'Withdrawn since');
  expect(await page.getByText('Later.pdf').count()).toBe(0);
  expect(await page.getByRole('button', { name: /^Download|Add documents/ }).allInnerTexts()).toEqual([
    expect.stringContaining('Offer.pdf'),
  ]);
  await expectAccessible(page);

  // The open page hears of the event, and asks for the contract again.
  browser.expectFailedRequests(500);
  const { db, store } = browser.product.product.deps;
  const last = (await store.readStream(`contract-${id}`)).at(-1);
  await store.append(seal([{ type: 'Unknown', data: {} }], last, last));
  await expect.poll(() => listSetAside(db)).toHaveLength(1);
  await page.goto(browser.product.url);
  await see(page, 'The contract for 4120 E Sample Rd cannot be read.');
  await expectAccessible(page);
  await page.goto(`${browser.product.url}/contract-details/${id}`);
  await see(page, /stored history cannot be read/);
});
