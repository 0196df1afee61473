import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { accessibilityFaults } from '#ops/testing/axe.ts';
import { launchChromium } from '#ops/testing/chromium.ts';
import { startProduct, uniqueEmail } from '#ops/testing/product.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

let app, agent, browser;

beforeAll(async () => {
  [app, browser] = await Promise.all([startProduct(), launchChromium()]);
  agent = await app.user('agent');
});
afterAll(async () => {
  await browser.close();
  await app.stop();
});

const expectUsable = async (page) => expect(await accessibilityFaults(page)).toEqual([]);

test.each([
  [360, 'dark'],
  [1280, 'light'],
])(
  'at %i px, %s: a digest in the mailbox leads to "not me", which only the agent can undo',
  async (width, colorScheme) => {
    const email = uniqueEmail('buyer');
    await agent.createContract({ buyer_email: email, address: `1 ${'Long'.repeat(30)} St` });
    await app.product.remind('2027-03-03T15:00:00.000Z');
    const context = await browser.newContext({ viewport: { width, height: 800 }, colorScheme });
    onTestFinished(() => context.close());
    const errors = [];
    const referrers = [];
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('request', (request) => referrers.push(request.headers().referer));

    const mailbox = await context.newPage();
    await mailbox.setContent((await waitForMail(app.mailFolder, email)).html);
    await expectUsable(mailbox);
    await mailbox.goto(app.product.mailboxUrl);
    await mailbox.getByRole('link', { name: email }).click();
    await mailbox.waitForURL(/message=/);
    await expectUsable(mailbox);

    const [page] = await Promise.all([
      context.waitForEvent('page'),
      mailbox.frameLocator('iframe').getByRole('link', { name: 'This is not me' }).click(),
    ]);
    for (const name of ['This is not me', 'Undo: this is my contract']) {
      await page.getByRole('button', { name }).waitFor();
      await expectUsable(page);
      await page.getByRole('button', { name }).click();
    }
    await page.getByRole('heading', { name: 'Please call your agent' }).waitFor();

    expect(errors).toEqual([]);
    expect(referrers.filter(Boolean)).toEqual([]);
  },
);
