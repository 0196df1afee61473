import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import { afterAll, expect, test } from 'vitest';
import { field, fill, follow, press, see, useBrowser } from '#ops/testing/browser.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

const smtp = await startSmtpServer();
const browser = useBrowser({
  now: '2027-03-10T19:00:00.000Z',
  env: { SMTP_URL: smtp.url, MAIL_FROM: 'Closing Countdown <mail@example.com>' },
});
afterAll(() => smtp.close());

test('an agent writes to the buyer with a document, and the buyer follows the link in the mail', async () => {
  const agent = await browser.product.user('agent', { name: 'Dana Reyes' });
  const id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Bea Ng',
    buyer_email: 'bea@example.com',
  });
  const pdf = new PdfDocument();
  pdf.text('Made-up report').end();
  const report = await buffer(pdf);
  await documentsOf(browser.product, agent, id).upload(report, { name: 'Report.pdf', audience: 'everyone' });

  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}/people`);
  const composer = page.getByRole('dialog', { name: 'Message about 4120 E Sample Rd' });
  await press(page, 'Write to Bea Ng, bea@example.com');
  await see(composer, 'Hello Bea Ng,');
  // The caret starts below the greeting.
  await page.keyboard.type('The <b>report</b> is attached.');
  await page.keyboard.press('Escape');
  await press(page, 'Continue');
  await press(composer, 'Insert a merge field');
  await field(composer, 'Find a merge field').fill('their own link');
  await composer.getByRole('option', { name: /^Their own link/ }).click();
  await fill(composer, { Subject: '{{address}}: the report' });
  await press(composer, 'Attach documents');
  await field(composer, 'Report.pdf').check();
  await see(composer, '4120 E Sample Rd: the report');
  await composer.getByRole('button', { name: 'Send', exact: true }).dblclick();
  await follow(page, 'See it');
  await see(page, 'Sent');

  expect(smtp.received).toMatchObject([
    {
      recipients: ['bea@example.com'],
      fromName: 'Dana Reyes via Closing Countdown',
      replyTo: agent.email,
      subject: '4120 E Sample Rd: the report',
    },
  ]);
  const [{ html, attachments }] = smtp.received;
  expect(attachments).toEqual([{ filename: 'Report.pdf', mimeType: 'application/pdf', content: report }]);

  const inbox = await page.context().newPage();
  await inbox.setContent(html);
  for (const text of ['Hello Bea Ng,', 'The <b>report</b> is attached.', 'Beware of wire fraud'])
    await see(inbox, text);
  const link = await inbox.getByRole('link', { name: 'See your timeline' }).getAttribute('href');
  const buyer = await browser.open(new URL(link).pathname);
  await buyer.getByRole('heading', { name: /4120 E Sample Rd/ }).waitFor();
});
