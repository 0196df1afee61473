import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import { expect, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import { expectAccessible, fill, follow, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';

const browser = useBrowser();

function pdfOf(words) {
  const pdf = new PdfDocument();
  pdf.fontSize(40).text(words).end();
  return buffer(pdf);
}

async function choose(page, click, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), click()]);
  await chooser.setFiles(files);
}

test('a required document goes from a drop on its step to the buyer, and is withdrawn again', async () => {
  const { product } = browser;
  const [agent, buyer] = await Promise.all([product.user('agent'), product.user('buyer')]);
  await agent.post('/brokerage', { name: 'Sample Realty' });
  const contract_id = await agent.createContract({
    side: 'buyer',
    buyer_name: 'Bea Sample',
    buyer_email: buyer.email,
  });
  const { steps, version } = await agent.readContract(contract_id);
  await agent.call('PUT', '/contract/steps', {
    contract_id,
    version,
    steps: steps.with(0, { ...steps[0], document: 'required' }),
  });

  const page = await browser.openAs(agent, 'Agent', '/brokerage/documents');
  const dialog = page.getByRole('dialog');
  const panel = page.getByRole('region', { name: 'Documents' });
  await see(page, 'Completed without it');
  await follow(page, '4120 E Sample Rd, Phoenix, AZ 85018');
  await see(page, 'Document missing');

  const offer = await pdfOf('Made-up offer');
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const dragged = new DataTransfer();
      dragged.items.add(new File([new Uint8Array(bytes)], 'Offer.pdf'));
      return dragged;
    },
    [...offer],
  );
  await page.getByText('Document missing').dispatchEvent('dragover', { dataTransfer });
  await see(page, `Drop to add to: Step 1: ${steps[0].title}`);
  await page.getByText('Document missing').dispatchEvent('drop', { dataTransfer });
  expect(await dialog.getByLabel('Our team only').isChecked()).toBe(true);
  await see(dialog, 'The team, and Bea Sample (Buyer)');
  await dialog.getByLabel('Our team and the buyers').check();
  await expectAccessible(page);

  // The upload arrives, and its answer is lost.
  browser.expectFailedRequests('ERR_CONNECTION_RESET', 400);
  await page.route(
    '**/api/contract/document?*',
    async (route) => {
      await dialog.getByRole('progressbar', { name: 'Uploading Offer.pdf' }).waitFor();
      await route.fetch({ postData: offer });
      await route.abort('connectionreset');
    },
    { times: 1 },
  );
  await press(dialog, 'Upload');
  await see(dialog, /The upload was cut off/);
  await press(dialog, 'Try again');
  await dialog.waitFor({ state: 'detached' });
  await see(panel, '1 document');
  await page.getByText('Document missing').waitFor({ state: 'detached' });

  const phone = await browser.openAs(buyer, 'Buyer', `/contract-details/${contract_id}`, PHONE);
  await press(phone.getByRole('region', { name: 'Documents' }), 'Offer.pdf');
  await phone.locator('canvas', { hasText: 'Made-up offer' }).waitFor();
  const hasInk = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.includes(0);
  expect(await phone.locator('canvas').evaluate(hasInk)).toBe(true);
  await expectAccessible(phone);
  const [download] = await Promise.all([
    phone.waitForEvent('download'),
    press(phone.getByRole('dialog'), 'Download'),
  ]);
  await press(phone.getByRole('dialog'), 'Close');
  expect([download.suggestedFilename(), readFileSync(await download.path())]).toEqual(['Offer.pdf', offer]);

  const huge = join(temporaryFolder(), 'Walkthrough.mov');
  writeFileSync(huge, '');
  truncateSync(huge, MAX_DOCUMENT_BYTES + 1);
  await choose(page, () => press(panel, 'Add documents'), [huge, 'web/public/icons/192.png']);
  await see(dialog, 'A document can be at most 50 MB.');
  await press(dialog, 'Upload');
  await press(dialog, 'Close');
  await press(panel, '192.png');
  await page.waitForFunction(() => document.querySelector('dialog img')?.naturalWidth === 192);
  await press(dialog, 'Close');

  async function fromMenu(name, item) {
    await press(panel, `More for ${name}`);
    await page.getByRole('menuitem', { name: item }).click();
  }
  await choose(page, () => fromMenu('Offer.pdf', 'Add a new version'), {
    name: 'Wrong.pdf',
    mimeType: 'application/pdf',
    buffer: await pdfOf('Wrong'),
  });
  await press(dialog, 'Upload');
  await fromMenu('Wrong.pdf', 'Withdraw');
  await see(dialog, 'Version 1 becomes the current one, for your team only until you share it.');
  await press(dialog, 'Withdraw');
  await see(dialog, 'Reason is required');
  await dialog.getByLabel('Reason').fill('Another house');
  await press(dialog, 'Withdraw');
  await phone.getByRole('region', { name: 'Documents' }).waitFor({ state: 'detached' });
  await panel.getByText('Our team only · 2 versions').click();
  await see(panel, /Withdrawn by .*: Another house/);
  await expectAccessible(page);

  await fromMenu('Offer.pdf', 'Share or move');
  await fill(dialog, { 'Belongs to': 'The contract' });
  await dialog.getByLabel('Everyone on the contract').check();
  await press(dialog, 'Save');
  await see(page, 'Document missing');
  expect((await buyer.get('/contract/documents', { contract_id })).body.Items).toMatchObject([
    { name: 'Offer.pdf', step_id: null },
  ]);
}, 120_000);

test('a new version stays as private as its dialog said, though a colleague shares the document meanwhile', async () => {
  const agent = await browser.product.user('agent');
  const contract_id = await agent.createContract({ side: 'buyer' });
  const documents = documentsOf(browser.product, agent, contract_id);
  const { document_id } = await documents.upload(await pdfOf('First'), { audience: 'buyers' });
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${contract_id}`);
  await press(page, 'More for Offer.pdf');
  const file = { name: 'Second.pdf', mimeType: 'application/pdf', buffer: await pdfOf('Second') };
  await choose(page, () => page.getByRole('menuitem', { name: 'Add a new version' }).click(), file);
  await see(page.getByRole('dialog'), 'Second.pdf');

  await agent.patch('/contract/document', { contract_id, document_id, audience: 'everyone' });
  await page.getByText('Everyone on the contract ·').waitFor({ state: 'attached' });
  await press(page.getByRole('dialog'), 'Upload');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  expect((await documents.list()).Items).toMatchObject([{ name: 'Second.pdf', audience: 'buyers' }]);
});
