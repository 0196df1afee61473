import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { stageAuditedOffice } from '#ops/testing/audited-office.ts';
import { expectAccessible, field, fill, press, see, useBrowser } from '#ops/testing/browser.ts';
import { faultsAt } from '#ops/verify/office/testing/office-zip.ts';

const browser = useBrowser({ now: '2027-08-10T19:00:00.000Z' });

test("a broker mends a period, and the browser saves the zip from the server's own link", async () => {
  browser.expectFailedRequests(400);
  const { broker } = await stageAuditedOffice(browser.product);
  const page = await browser.openAs(broker, 'Agent', '/brokerage/audit');
  const panel = page.getByRole('region', { name: 'Export for an Auditor' });
  const asked = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/export/link') && asked.push(request.postDataJSON()),
  );

  await field(panel, 'From (optional)').pressSequentially('07');
  await press(panel, 'Download zip');
  await fill(panel, { 'From (optional)': '2027-07-01', 'To (optional)': '2027-06-30' });
  await press(panel, 'Download zip');
  await see(panel, 'The period cannot end before it begins');
  await fill(panel, { 'To (optional)': '' });
  const [file] = await Promise.all([page.waitForEvent('download'), press(panel, 'Download zip')]);
  expect(asked, 'a half-typed date asks for nothing').toEqual([
    { from: '2027-07-01', to: '2027-06-30' },
    { from: '2027-07-01' },
  ]);

  expect(file.url()).toContain('/api/brokerage/export/download?token=');
  expect(file.suggestedFilename()).toBe('office-2027-08-10.zip');
  expect(await faultsAt(await file.path())).toEqual([]);
  const log = strFromU8(unzipSync(await readFile(await file.path()))['transaction-log.csv']);
  expect(log.match(/\d \w+ St/g)).toEqual(['2 Slipped St']);
  await see(panel, /^Your browser is downloading the files that were open at any time from Jul 01, 2027/);
  await see(panel, /: Sam Sample.* exported the files that were open at any time from Jul 01, 2027\.$/);
  await expectAccessible(page);
});
