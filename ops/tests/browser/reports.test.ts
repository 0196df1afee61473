import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { stageAuditedOffice } from '#ops/testing/audited-office.ts';
import { PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser({ now: '2027-08-10T19:00:00.000Z' });

test("on a phone, a chart's column opens its contracts, and the transaction log is readable and downloads", async () => {
  const { broker, agent } = await stageAuditedOffice(browser.product);
  const { Items } = (await agent.get('/contracts', { status: 'Cancelled' })).body;
  const { contract_id, version } = await broker.readContract(Items[0].contract_id);
  await broker.post('/contract/review', { contract_id, version });

  const page = await browser.openAs(broker, 'Agent', '/reports', { ...PHONE, timezoneId: 'America/Phoenix' });
  await page
    .getByRole('region', { name: 'Closed by Month' })
    .locator('.recharts-bar-rectangle path')
    .last()
    .click();
  await see(page, 'Closed in Jul 2027');
  await see(page, '1 contract, by closing date');
  expect(await page.locator('tbody a').allTextContents()).toEqual([expect.stringMatching(/^2 Slipped St/)]);

  await page.goto('/brokerage/log');
  const line = page.getByRole('row').filter({ hasText: 'Inspection' });
  const reason = await line.getByText('Inspection').boundingBox();
  const reviewedOn = await line.locator('time', { hasText: 'Aug 10, 2027' }).boundingBox();
  expect(reason.y, 'the reason is on a line below the review date').toBeGreaterThanOrEqual(
    reviewedOn.y + reviewedOn.height,
  );

  const [file] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
  expect(file.suggestedFilename()).toBe('transaction-log.csv');
  expect(await readFile(await file.path(), 'utf8')).toContain('2027-0003,Cancelled,3 Fallen St');
});
