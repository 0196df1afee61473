import { readFile } from 'node:fs/promises';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../testing/browser.ts';

const browser = useBrowser({ now: '2027-03-10T17:00:00Z' });

async function download(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** The file's name, and the addresses in it. */
async function csvOf(page) {
  const { name, bytes } = await download(page, 'Download CSV');
  return [name, ...new Set(parse(bytes, { bom: true, columns: true }).map((row) => row.Address))];
}

test('on a phone, each list downloads what it shows, and the account page downloads everything', async () => {
  const user = await browser.product.user('broker');
  await user.post('/brokerage', { name: 'Sample Realty' });
  const ids = [];
  for (const address of ['1 Open St', '2 Fallen St', '3 Deleted St'])
    ids.push(await user.createContract({ address }));
  const { version } = await user.readContract(ids[1]);
  await user.post('/contract/review', { contract_id: ids[1], version });
  await user.post('/contract/cancel', { contract_id: ids[1], reason: 'title', earnest_money: 'buyer' });
  await user.patch('/contract/archive', { contract_id: ids[2] });

  const page = await browser.openAs(user, 'Agent', '/today', PHONE);
  expect(await csvOf(page)).toEqual(['today.csv', '1 Open St']);
  await chooseFromMenu(page, 'Open');
  await page.getByRole('heading', { name: 'Open Contracts' }).waitFor();
  expect(await csvOf(page)).toEqual(['open-contracts.csv', '1 Open St']);
  await follow(page, 'Deleted contracts');
  await page.getByRole('heading', { name: 'Deleted Contracts' }).waitFor();
  expect(await csvOf(page)).toEqual(['deleted-contracts.csv', '3 Deleted St']);
  await chooseFromMenu(page, 'Brokerage');
  await fill(page, { Status: 'Cancelled' });
  expect(await csvOf(page)).toEqual(['brokerage-contracts.csv', '2 Fallen St']);

  await follow(page, 'Transaction Log');
  const line = page.getByRole('row').filter({ hasText: 'Title' });
  await line.waitFor();
  const reason = await line.getByText('Title').boundingBox();
  const reviewedOn = await line.locator('time').last().boundingBox();
  expect(reason.y, 'the reason is on a line below the review date').toBeGreaterThanOrEqual(
    reviewedOn.y + reviewedOn.height,
  );

  await chooseFromMenu(page, 'Account');
  browser.expectFailedRequests(503);
  await page.route(
    /account\/export/,
    (route) => route.fulfill({ status: 503, json: { error: 'Not just now' } }),
    { times: 1 },
  );
  await press(page, 'Download all my data');
  await see(page, 'Not just now');
  const { name, bytes } = await download(page, 'Try again');
  expect(name).toBe('closing-countdown-2027-03-10.zip');
  expect(Object.keys(unzipSync(bytes))).toContain(`contracts/3-deleted-st-${ids[2]}/history.json`);
  await see(page, /^Your data is downloaded/);
  await expectAccessible(page);
});
