// The accessibility walk for writing a message: on a desktop in the light theme, and on a phone in the dark one.
import { afterAll, expect, test } from 'vitest';
import { accessibilityFaults } from '#ops/testing/axe.ts';
import { DESKTOP, field, fill, follow, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { smtpReply, startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

const smtp = await startSmtpServer();
smtp.onRecipient = (address) =>
  address === 'lou@example.com' && Promise.reject(smtpReply(550, 'No such user'));
const browser = useBrowser({
  now: '2027-03-10T19:00:00.000Z',
  env: { SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' },
});
afterAll(() => smtp.close());

test.each([
  ['desktop', { ...DESKTOP, colorScheme: 'light' }],
  ['phone', { ...PHONE, colorScheme: 'dark' }],
])('the composer, the Messages tab and a failure, on a %s', async (device, options) => {
  browser.expectFailedRequests(400);
  const agent = await browser.product.user('agent', { name: 'Dana Reyes' });
  const id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Bea',
    buyer_email: 'bea@example.com',
    loan_officer: 'Lou',
    loan_officer_email: 'lou@example.com',
    title_company: 'Tess',
  });
  await documentsOf(browser.product, agent, id).upload('Made up', {
    name: 'Notes.txt',
    audience: 'everyone',
  });
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}/messages`, options);
  const composer = page.getByRole('dialog', { name: /^Message about/ });
  const turnTo = (pane) => device === 'phone' && press(composer, pane);
  async function check(text) {
    await see(page, text);
    expect.soft(await accessibilityFaults(page), String(text)).toEqual([]);
  }

  await check('No messages yet');
  await press(page, 'Write a message');
  await check('Tess has no e-mail address.');
  for (const reader of ['Bea Buyer', 'Lou Loan Officer', 'Tess Title Company'])
    await field(composer, reader).check();
  await composer.getByRole('textbox', { name: 'Message' }).fill('Closed on {{closed_on}}');
  await press(composer, 'Attach documents');
  await field(composer, 'Notes.txt').check();
  await press(composer, 'Send to 2 of 3');
  await composer.getByRole('alert').waitFor();
  await fill(composer, { Template: 'Buyer introduction' });
  await check('Replace it');
  await press(composer, 'Replace it');
  await turnTo('Preview');
  await check('See your timeline');
  await turnTo('Write');

  for (const [button, text] of [
    ['Save as template', 'Who can use it'],
    ['Change signature', 'Save signature'],
  ]) {
    await press(composer, button);
    await check(text);
    await page.keyboard.press('Escape');
  }
  await press(composer, 'Send to 2 of 3');
  await see(composer, /It has not gone to Tess/);
  await press(composer, 'Copy');
  await check('Subject to copy');
  await press(composer, 'Close');

  await see(page, 'Failed');
  await page.getByText('bea@example.com').click();
  await check('Write again');
  await follow(page, 'History');
  await page.getByText('As sent').click();
  await check('As written');
  await page.goto('/today');
  await check('Dismiss');

  await page.route('**/api/mail/status', (route) =>
    route.fulfill({ json: { delivery: 'files', failing: false } }),
  );
  await page.goto(`/contract-details/${id}/people`);
  await press(page, 'Write to Bea, bea@example.com');
  await check('Open in my mail program');
});
