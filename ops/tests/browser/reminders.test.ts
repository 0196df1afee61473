import { expect, test } from 'vitest';
import { chooseFromMenu, expectAccessible, press, see, useBrowser } from '#ops/testing/browser.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const now = '2027-03-10T19:00:00.000Z';
const browser = useBrowser({ now });

test('the team sees who answered the daily e-mail with "not me"', async () => {
  const { product } = browser;
  const agent = await product.user('agent');
  const id = await agent.createContract({ buyer_name: 'Bea', buyer_email: 'typo@example.com' });
  await product.product.remind(now);
  const { text } = await waitForMail(product.mailFolder, 'typo@example.com');

  const stranger = await browser.open(text.match(/\/reminders\/not-me\S+/)[0]);
  await press(stranger, 'This is not me');
  await see(stranger, 'Thank you for telling us');

  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}`);
  await see(page, /^typo@example.com \(Buyer\) says that this contract is not theirs/);
  await expectAccessible(page);
  await press(page, 'Let back in: typo@example.com');
  await press(page, 'Let back in');
  await see(page, /gets no e-mail about it until they undo that/);
});

test('the team is told when mail keeps failing', async () => {
  const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/add-contract');
  await page.route('**/api/mail/status', (route) =>
    route.fulfill({ json: { delivery: 'smtp', failing: true } }),
  );
  await chooseFromMenu(page, 'Open');
  await see(page, /^E-mail is failing/);
  expect(await page.getByText('does not send e-mail').count()).toBe(0);
});
