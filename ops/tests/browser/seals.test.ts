import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { expectAccessible, field, follow, PHONE, press, see, useBrowser } from '../../testing/browser.ts';
import { eventsIn, openOffice, rewrite, runDailySeals } from '../../verify/seal/testing/sealed-office.ts';
import { resealing } from '../../verify/testing/tamper.ts';

const browser = useBrowser({ now: '2027-03-10T17:00:00Z' });

async function drop(page, text) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], 'seal.json', { type: 'application/json' }));
    return transfer;
  }, text);
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
}

test.skipIf(process.env.TEST_STORE === 'eventstoredb')(
  'a broker seals, the history is rewritten, and the dropped seal names the contract',
  async () => {
    const { product } = browser;
    const { broker, ids } = await openOffice(product);
    const page = await browser.openAs(broker, 'Agent', '/brokerage');
    await follow(page, 'Audit');
    await see(page, 'No seal has been made yet.');
    await see(page, /^This server makes no daily seals/);
    const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Seal now')]);
    const seal = readFileSync(await download.path(), 'utf8');
    await see(page, /2 contracts · Hash/);
    await drop(page, seal);
    await see(page, /^Your records match seal 1 of Mar 10, 2027/);

    const events = await eventsIn(product, `contract-${ids[0]}`);
    await rewrite(product, resealing(events, events.length, { salePriceCents: 100 }));
    await drop(page, seal);
    const differences = page.getByRole('list', { name: 'What differs' });
    await differences.getByRole('link', { name: '2027-0001, 1 Touched St, Phoenix, AZ 85018' }).waitFor();
    expect(await differences.innerText()).toMatch(
      /Altered In its changes, something up to version \d+ was rewritten/,
    );
    expect(await differences.innerText()).not.toContain('Spared');
    await expectAccessible(page);

    browser.expectFailedRequests(400);
    await drop(page, 'Not a seal');
    await see(page, /^This file is not a seal/);
    expect(await differences.count()).toBe(0);
  },
);

test('an agent with no brokerage asks for a daily seal, and checks it on a phone', async () => {
  const agent = await browser.product.user('agent');
  await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', '/account', PHONE);
  await field(page, 'E-mail me a seal of my contracts every day').click();
  await see(page, 'Your daily seal is on');
  await runDailySeals(browser.product);
  const { attachments } = await waitForMail(browser.product.mailFolder, agent.email, { subject: /^Seal 1/ });

  await follow(page, 'Seal now, or check a seal');
  const [{ filename: name, mimeType, content: buffer }] = attachments;
  await field(page, 'Seal file').setInputFiles({ name, mimeType, buffer });
  await see(page, /^Your records match seal 1/);
  await expectAccessible(page);
});
