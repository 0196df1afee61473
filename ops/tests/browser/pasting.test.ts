import { expect, test } from 'vitest';
import { expectFilled, field, follow, press, see, useBrowser } from '../../testing/browser.ts';

const browser = useBrowser({ now: '2027-03-02T17:00:00Z' });

/** Through the real clipboard and keyboard, over whatever the field holds. */
async function paste(page, values) {
  for (const [label, text] of Object.entries(values)) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await field(page, label).focus();
    if ((await field(page, label).getAttribute('type')) !== 'date')
      await page.keyboard.press('ControlOrMeta+A');
    await page.keyboard.press('ControlOrMeta+V');
  }
}

test('a contract is made and filled in by pasting, and what cannot be read is said at its field', async () => {
  const agent = await browser.product.user('agent');
  const permissions = ['clipboard-read', 'clipboard-write'];
  const page = await browser.openAs(agent, 'Agent', '/add-contract', { permissions });
  await paste(page, {
    'Street Address': '12 Example St #3\nCambridge, Massachusetts 2139',
    'Acceptance Date': 'Monday, March 1st, 2027',
    'Closing Date': '4/9/27',
  });
  await paste(page, { 'Closing Date': 'April 16' });
  await see(page, '“April 16” has no year');
  await paste(page, { 'Closing Date': 'TBD' });
  await see(page, '“TBD” holds no date');
  await expectFilled(page, { 'Closing Date': '2027-04-09' });
  await press(page, 'Create Contract');

  await follow(page, 'Edit Information');
  await paste(page, {
    'Sale Price': '450.000',
    'Buyer Email': 'a@example.com; b@example.com',
    'Buyer Phone': '555-0100',
  });
  await see(page, '“450.000” could mean $450,000 or $450. Write one of those');
  await see(page, '“a@example.com; b@example.com” holds more than one address. Keep one');
  await see(page, '“555-0100” has no area code');
  await paste(page, {
    'Sale Price': 'USD\u00a01.25M',
    'Buyer Email': '"Lee, Ann" <Ann@Example.com>',
    'Buyer Phone': '\u202a+1 602‑555‑0100\u202c ext. 12',
  });
  await expectFilled(page, { 'Sale Price': '1,250,000', 'Buyer Email': 'ann@example.com' });
  await field(page, 'Seller Email').fill('mailto:sam@example.com');
  await field(page, 'Earnest Money').fill('5k');
  await page.getByRole('button', { name: /^Save/ }).click();
  await page.getByRole('link', { name: 'Edit Information' }).waitFor();

  const [{ contract_id }] = (await agent.get('/contracts')).body.Items;
  expect(await agent.readContract(contract_id)).toMatchObject({
    address: '12 Example St',
    apartment: '3',
    city: 'Cambridge',
    state: 'MA',
    zipcode: '02139',
    time_zone: 'America/New_York',
    contract_acceptance_date: '2027-03-01',
    closing_date: '2027-04-09',
    sale_price: 1250000,
    earnest_money: 5000,
    buyer_email: 'ann@example.com',
    buyer_phone: '(602) 555 0100 x12',
    seller_email: 'sam@example.com',
  });

  await page.goto('/reports');
  await paste(page, { 'As of': '1-Mar-2027' });
  await see(page, /^As of .*Mar 0?1, 2027/);
});
