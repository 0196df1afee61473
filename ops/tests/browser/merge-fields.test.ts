import { expect, test } from 'vitest';
import { expectFilled, field, fill, press, useBrowser } from '../../testing/browser.ts';

const browser = useBrowser({ now: '2027-03-02T17:00:00Z' });

const picker = (page) => field(page, 'Find a merge field');
const hasFocus = (locator) =>
  expect.poll(() => locator.evaluate((element) => element === document.activeElement)).toBe(true);

async function pick(page, search) {
  await press(page, 'Insert a merge field');
  await hasFocus(picker(page));
  await page.keyboard.type(search);
  await page.keyboard.press('Enter');
}

test('a merge field is picked by keyboard, lands at the cursor, and can be undone', async () => {
  const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/templates/new');
  await fill(page, { Subject: 'About !', Message: 'See you on .' });
  await page.keyboard.press('ArrowLeft');
  await pick(page, 'closing_date');
  await page.keyboard.type(' at noon');
  await expectFilled(page, { Message: 'See you on {{closing_date}} at noon.' });

  await field(page, 'Subject').focus();
  for (const key of ['End', 'ArrowLeft']) await page.keyboard.press(key);
  await pick(page, 'city');
  await expectFilled(page, { Subject: 'About {{city}}!' });
  await page.keyboard.press('ControlOrMeta+Z');
  await expectFilled(page, { Subject: 'About !' });

  await pick(page, 'no such field');
  await page.keyboard.press('Escape');
  await hasFocus(page.getByRole('button', { name: 'Insert a merge field' }));
  expect(await page.getByText('Nothing was saved').count()).toBe(0);
});

test('Escape closes the picker, and leaves the message around it open', async () => {
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${await agent.createContract()}`);
  await press(page, 'Write');
  await press(page, 'Insert a merge field');
  await hasFocus(picker(page));
  await page.keyboard.press('Escape');
  await hasFocus(page.getByRole('button', { name: 'Insert a merge field' }));
  await expect.poll(() => picker(page).count()).toBe(0);
  await fill(page, { Subject: 'Still here' });
  await expectFilled(page, { Subject: 'Still here' });
});
