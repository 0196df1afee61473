import { expect, test } from 'vitest';
import { PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const now = '2027-03-10T19:00:00.000Z';
const browser = useBrowser({ now });

test("with no account, a buyer's phone opens their link, and a stranger says that a reminder is not theirs", async () => {
  const { product } = browser;
  const agent = await product.user('agent');
  const contract_id = await agent.createContract({ buyer_name: 'Bea', buyer_email: 'typo@example.com' });
  await agent.post('/contract/people', {
    contract_id,
    role: 'inspector',
    name: 'Walt Ibarra',
    phone: '4805550141',
  });
  const { person_id } = (await agent.get('/contract/links', { contract_id })).body.links[0];
  const { url } = (await agent.post('/contract/links', { contract_id, person_id })).body;

  const phone = await browser.open(url, PHONE);
  await see(phone, '30 days to closing');
  await see(phone, 'Your next step');
  const call = phone.getByRole('region', { name: 'Your next step' }).getByRole('link');
  expect(await call.getAttribute('href')).toBe('tel:+16025550100');
  expect(await phone.getByRole('link', { name: 'Call Walt Ibarra' }).getAttribute('href')).toBe(
    'tel:+14805550141',
  );

  await product.product.remind(now);
  const { text } = await waitForMail(product.mailFolder, 'typo@example.com');
  await phone.goto(text.match(/\/reminders\/not-me\S+/)[0]);
  await press(phone, 'This is not me');
  await see(phone, 'Thank you for telling us');

  browser.expectFailedRequests(404);
  await phone.goto(url);
  await see(phone, 'This link no longer works');
});
