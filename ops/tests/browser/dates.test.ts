import { expect, test } from 'vitest';
import { expectFilled, fill, follow, press, see, useBrowser } from '#ops/testing/browser.ts';

// 23:30 on March 13 in Phoenix. New York and Auckland are in March 14, when most of the US moves its clocks.
const now = '2027-03-14T06:30:00.000Z';
const browser = useBrowser({ now });

const DUE_DATES = [
  'Mar 11',
  'Mar 12',
  'Mar 13',
  'Mar 21',
  'Mar 21',
  'Mar 26',
  'Mar 31',
  'Apr 01',
  'Apr 06',
  'Apr 09',
  'Apr 09',
  'Apr 12',
  'Apr 12',
].map((day) => `${day}, 2027`);

test.each(['Pacific/Honolulu', 'America/Phoenix', 'America/New_York', 'Pacific/Auckland'])(
  'a browser in %s shows the dates at the property',
  async (timezoneId) => {
    const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/add-contract', {
      timezoneId,
    });
    await fill(page, {
      'Street Address': '12 Example St',
      City: 'Tempe',
      State: 'AZ',
      'ZIP Code': '85281',
      'Acceptance Date': '2027-03-11',
      'Closing Date': '2027-04-12',
    });
    await see(page, '32 days in escrow');
    expect(await page.getByRole('listitem').locator('time').allTextContents()).toEqual(DUE_DATES);

    await press(page, 'Create Contract');
    await see(page, '30 days to closing');
    await page.getByRole('table').waitFor();
    expect(await page.getByRole('table').locator('time').allTextContents()).toEqual(DUE_DATES);
    // Step 3 is due today, so only step 2 is late.
    await see(page, '1 overdue');

    await follow(page, 'Edit Workflow');
    await fill(page, { 'Status of step 2': 'Completed' });
    await expectFilled(page, {
      'Due date of step 2': '2027-03-12',
      'Completion date of step 2': '2027-03-13',
    });
    await press(page, 'Save Changes');
    await see(page, 'Due today · Saturday, Mar 13');

    await follow(page, 'Back to Dashboard');
    await see(page, '30 days');
    await see(page, 'Apr 12, 2027');
    await page.clock.fastForward('31:00');
    await see(page, '29 days');
  },
);
