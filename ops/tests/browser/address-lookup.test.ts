import { describe, expect, test } from 'vitest';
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

const DATES = { 'Acceptance Date': '2027-03-01', 'Closing Date': '2027-04-15' };
const NEARLY = { 'Street Address': '4120 Sampel Rd', City: 'Fenix', State: 'AZ', 'ZIP Code': '85001' };
const AS_TYPED = { address: '4120 Sampel Rd', city: 'Fenix', zipcode: '85001' };
const AS_FOUND = { address: '4120 East Sample Road', city: 'Phoenix', state: 'AZ', zipcode: '85018' };

async function storedAfterSaving(page, agent) {
  await page.waitForURL('/contract-details/*');
  return agent.readContract(page.url().split('/').at(-1));
}

describe('with a token', () => {
  const browser = useBrowser({ env: { MAPBOX_TOKEN } });

  async function openForm(options?) {
    const agent = await browser.product.user('agent');
    const page = await browser.openAs(agent, 'Agent', '/', options);
    const mapbox = await standInForMapbox(page);
    await chooseFromMenu(page, 'Add Contract');
    await page.locator('mapbox-address-autofill input').waitFor();
    await fill(page, DATES);
    return { agent, page, mapbox };
  }

  async function submit(page, address) {
    await fill(page, address);
    await press(page, 'Create Contract');
  }

  test('a suggestion fills the form, keeps the unit, and shows a map whose pin can be moved', async () => {
    const { agent, page, mapbox } = await openForm();
    await field(page, 'Apartment/Unit (optional)').fill('7B');
    await field(page, 'Street Address').pressSequentially('412');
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

    await press(page, 'Create Contract');
    const contract = await storedAfterSaving(page, agent);
    expect(contract).toMatchObject({ ...AS_FOUND, apartment: '7B', time_zone: 'America/Phoenix' });
    expect(JSON.stringify(contract)).not.toContain('-111.9');
  });

  test('a phone that is turned upright after a suggestion has nothing to scroll sideways', async () => {
    const { page } = await openForm({ viewport: { width: 740, height: 360 } });
    await field(page, 'Street Address').pressSequentially('412');
    await page.getByRole('option', { name: /4120 East Sample Road/ }).click();
    await see(page, 'Adjust pin');
    await page.setViewportSize(PHONE.viewport);
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
      .toBe(PHONE.viewport.width);
  });

  test('"Did you mean?" can be closed or escaped, and Yes saves the correction', async () => {
    const { agent, page } = await openForm(PHONE);
    await submit(page, NEARLY);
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
  });

  test('No keeps the address, and tells Mapbox', async () => {
    const { agent, page, mapbox } = await openForm();
    await fill(page, NEARLY);
    await field(page, 'Street Address').press('Enter');
    await press(page, 'No, use the address I provided');
    expect(await storedAfterSaving(page, agent)).toMatchObject(AS_TYPED);
    expect(mapbox.corrections).toMatchObject([{ labels: ['address_confirm_form'] }]);
  });

  test('an unknown address is saved once it is confirmed', async () => {
    const { agent, page } = await openForm();
    await submit(page, { ...NEARLY, 'Street Address': 'Lot 9, New Build Way' });
    await see(page, 'Confirm address');
    await see(
      page,
      "We couldn't verify this address. Please check that your information is correct before continuing.",
    );
    await press(page, 'Use the address I provided');
    expect((await storedAfterSaving(page, agent)).address).toBe('Lot 9, New Build Way');
  });

  test('markup in an address never reaches the dialog, and is saved as text', async () => {
    const { agent, page } = await openForm();
    await submit(page, { ...NEARLY, 'Street Address': '9 <b>Bold</b> Way' });
    expect((await storedAfterSaving(page, agent)).address).toBe('9 <b>Bold</b> Way');
  });

  test.each(['unreachable', 'silent'])('the form is saved as typed when Mapbox is %s', async (state) => {
    browser.expectFailedRequests('ERR_INTERNET_DISCONNECTED');
    const { agent, page, mapbox } = await openForm();
    // The library does not catch the failure of its own usage reports.
    await page.evaluate(() =>
      addEventListener(
        'unhandledrejection',
        (event) => event.reason.message === 'Failed to fetch' && event.preventDefault(),
      ),
    );
    mapbox.state = state;
    await submit(page, NEARLY);
    expect(await storedAfterSaving(page, agent)).toMatchObject(AS_TYPED);
  });

  test('typing goes on undisturbed when the library arrives late', async () => {
    const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/');
    await standInForMapbox(page);
    const held = new Promise((resolve) => page.route('**/assets/mapbox-*.js', resolve));
    await chooseFromMenu(page, 'Add Contract');
    await field(page, 'Street Address').pressSequentially('41');
    await (await held).continue();
    await page.locator('mapbox-address-autofill input').waitFor();
    await page.keyboard.type('20');
    await expectFilled(page, { 'Street Address': '4120' });
  });
});

describe('without a token', () => {
  const browser = useBrowser();

  test('none of Mapbox is fetched', async () => {
    const agent = await browser.product.user('agent');
    const page = await browser.openAs(agent, 'Agent', '/');
    const fetched = [];
    page.on('request', (request) => fetched.push(request.url()));
    await chooseFromMenu(page, 'Add Contract');
    await fill(page, { ...NEARLY, ...DATES });
    await press(page, 'Create Contract');
    expect(await storedAfterSaving(page, agent)).toMatchObject(AS_TYPED);
    expect(fetched.filter((url) => url.includes('mapbox'))).toEqual([]);
  });
});
