import { expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  expectFilled,
  field,
  fill,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { MAPBOX_TOKEN, standInForMapbox } from '#ops/testing/mapbox-double.ts';

const browser = useBrowser({ env: { MAPBOX_TOKEN } });

const DATES = { 'Acceptance Date': '2027-03-01', 'Closing Date': '2027-04-15' };
const NEARLY = { 'Street Address': '4120 Sampel Rd', City: 'Fenix', State: 'AZ', 'ZIP Code': '85001' };
const AS_TYPED = { address: '4120 Sampel Rd', city: 'Fenix', zipcode: '85001' };
const AS_FOUND = { address: '4120 East Sample Road', city: 'Phoenix', state: 'AZ', zipcode: '85018' };

async function storedAfterSaving(page, agent) {
  await page.waitForURL('/contract-details/*');
  return agent.readContract(page.url().split('/').at(-1));
}

test('typing outlasts the arrival of Mapbox, whose suggestion fills the form and shows a map with a movable pin', async () => {
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/');
  const mapbox = await standInForMapbox(page);
  const library = new Promise((resolve) => page.route('**/assets/mapbox-*.js', resolve));
  await chooseFromMenu(page, 'Add Contract');
  await fill(page, { ...DATES, 'Apartment/Unit (optional)': '7B' });
  await field(page, 'Street Address').pressSequentially('41');
  await (await library).continue();
  await page.locator('mapbox-address-autofill input').waitFor();
  await page.keyboard.type('2');
  await expectFilled(page, { 'Street Address': '412' });
  await page.getByRole('option', { name: /4120 East Sample Road/ }).click();
  await see(
    page,
    "Adjust the marker on the map if it doesn't precisely match your location. This helps improve address data quality.",
  );
  expect(mapbox.searches).toEqual(['412']);
  await expectFilled(page, { 'Street Address': AS_FOUND.address, City: 'Phoenix', State: 'AZ' });
  await expectAccessible(page);

  await page.getByText('Adjust pin').click();
  await see(page, 'Cancel');
  await page
    .locator('[class$=MinimapMarker]')
    .dragTo(page.locator('mapbox-address-minimap img'), { force: true, steps: 3 });
  await page.getByText('Save', { exact: true }).click();
  await expect.poll(() => mapbox.corrections).toMatchObject([{ labels: ['address_minimap'] }]);

  await page.setViewportSize(PHONE.viewport);
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
    .toBe(PHONE.viewport.width);

  await press(page, 'Create Contract');
  const contract = await storedAfterSaving(page, agent);
  expect(contract).toMatchObject({ ...AS_FOUND, apartment: '7B', time_zone: 'America/Phoenix' });
  expect(JSON.stringify(contract)).not.toContain('-111.9');
});

test('on a phone, a doubtful address is corrected or confirmed, and is saved as typed when Mapbox is away', async () => {
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/', PHONE);
  const mapbox = await standInForMapbox(page);
  let day = 0;

  /** Each contract gets an acceptance date of its own, so that none is taken for a duplicate. */
  async function fillForm(address) {
    await chooseFromMenu(page, 'Add Contract');
    await page.locator('mapbox-address-autofill input').waitFor();
    await fill(page, { ...DATES, 'Acceptance Date': `2027-03-0${++day}`, ...address });
  }

  async function submit(address) {
    await fillForm(address);
    await press(page, 'Create Contract');
  }

  await submit(NEARLY);
  await see(page, 'Did you mean?');
  await press(page, 'Close');
  await press(page, 'Create Contract');
  await see(page, 'Did you mean?');
  await page.keyboard.press('Escape');
  await expectFilled(page, NEARLY);
  expect((await agent.get('/contracts')).body.Items).toEqual([]);

  await press(page, 'Create Contract');
  await press(page, 'Yes');
  expect(await storedAfterSaving(page, agent)).toMatchObject(AS_FOUND);

  await fillForm(NEARLY);
  await field(page, 'Street Address').press('Enter');
  await press(page, 'No, use the address I provided');
  expect(await storedAfterSaving(page, agent)).toMatchObject(AS_TYPED);
  expect(mapbox.corrections).toMatchObject([{ labels: ['address_confirm_form'] }]);

  await submit({ ...NEARLY, 'Street Address': 'Lot 9, New Build Way' });
  await see(page, 'Confirm address');
  await see(
    page,
    "We couldn't verify this address. Please check that your information is correct before continuing.",
  );
  await press(page, 'Use the address I provided');
  expect((await storedAfterSaving(page, agent)).address).toBe('Lot 9, New Build Way');

  // Markup never reaches Mapbox's dialog.
  await submit({ ...NEARLY, 'Street Address': '9 <b>Bold</b> Way' });
  expect((await storedAfterSaving(page, agent)).address).toBe('9 <b>Bold</b> Way');

  browser.expectFailedRequests('ERR_INTERNET_DISCONNECTED');
  // The library does not catch the failure of its own usage reports.
  await page.evaluate(() =>
    addEventListener(
      'unhandledrejection',
      (event) => event.reason.message === 'Failed to fetch' && event.preventDefault(),
    ),
  );
  for (const state of ['unreachable', 'silent']) {
    mapbox.state = state;
    await submit(NEARLY);
    expect(await storedAfterSaving(page, agent), state).toMatchObject(AS_TYPED);
  }
});
