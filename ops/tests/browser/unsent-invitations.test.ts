import { afterAll, expect, test } from 'vitest';
import { expectAccessible, PHONE, see, useBrowser } from '#ops/testing/browser.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { smtpReply, startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

const smtp = await startSmtpServer();
afterAll(smtp.close);
smtp.onRecipient = (address) =>
  address.startsWith('typo') && Promise.reject(smtpReply(550, '5.1.1 No such user'));
const browser = useBrowser({ env: { SMTP_URL: smtp.url, MAIL_FROM: 'closings@example.com' } });

const patiently = { timeout: 20_000 };
const unsentOf = (user, route) => async () => (await user.get(route)).body.Items;

test('an agent sees whose e-mail was refused or capped, and nobody else does', async () => {
  const [agent, other] = [await browser.product.user('agent'), await browser.product.user('other')];
  const [typo, capped, fine] = ['typo', 'capped', 'fine'].map(uniqueEmail);
  for (const subscription_users of [[capped], [], [capped], [], [capped], [], [capped, fine, typo]])
    await agent.patch('/sub-users', { subscription_users });
  await expect.poll(unsentOf(agent, '/sub-users/unsent'), patiently).toEqual([
    { email: capped, retrying: false, reason: expect.stringContaining('Too many invitations') },
    { email: typo, retrying: false, reason: '550 5.1.1 No such user' },
  ]);
  expect(await unsentOf(other, '/sub-users/unsent')()).toEqual([]);

  const page = await browser.openAs(agent, 'Agent', '/sub/add-users', PHONE);
  await page
    .getByRole('listitem')
    .filter({ hasText: typo })
    .getByText(/was not sent.*No such user/)
    .waitFor();
  expect(await page.getByText('Their e-mail').count()).toBe(2);
  await expectAccessible(page);
});

test('a broker sees an invitation wait while the quota is used up, and it goes once that is over', async () => {
  const broker = await browser.product.user('broker');
  const email = uniqueEmail('agent');
  await broker.post('/brokerage', { name: 'Sample Realty' });
  smtp.onMessage = () => Promise.reject(smtpReply(550, '5.4.5 Daily user sending limit exceeded'));
  await broker.post('/brokerage/invite', { email });
  const unsent = unsentOf(broker, '/brokerage/unsent');
  await expect.poll(unsent, patiently).toEqual([{ email, retrying: true, reason: null }]);
  const page = await browser.openAs(broker, 'Agent', '/brokerage/members');
  await page.getByText('has not gone yet, and we keep trying').waitFor();

  smtp.onMessage = undefined;
  await expect.poll(unsent, { timeout: 60_000 }).toEqual([]);
  await page.getByText('has not gone yet').waitFor({ state: 'detached' });
  await see(page, 'Has not accepted yet');
});
