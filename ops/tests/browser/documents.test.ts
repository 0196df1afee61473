import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import { expect, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import { follow, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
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

test('a required document goes from a drop on its step to the phone of the buyer, and gets a new version', async () => {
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
  await see(page, '0 of 1 approved or waived');
  await follow(page, 'Timeline');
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
  await page.getByText('Document missing').waitFor({ state: 'detached' });
  await follow(page, 'Documents');
  await see(panel, '1 document');

  const phone = await browser.openAs(buyer, 'Buyer', `/contract-details/${contract_id}/documents`, PHONE);
  await press(phone.getByRole('region', { name: 'Documents' }), 'Offer.pdf');
  await phone.locator('canvas', { hasText: 'Made-up offer' }).waitFor();
  const hasInk = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.includes(0);
  expect(await phone.locator('canvas').evaluate(hasInk)).toBe(true);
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

  // A new version stays as private as its dialog said, though a colleague shares the document meanwhile.
  const offers = async () =>
    (await agent.get('/contract/documents', { contract_id })).body.Items.filter(({ step_id }) => step_id);
  const [{ document_id }] = await offers();
  await press(panel, 'More for Offer.pdf');
  const second = { name: 'Second.pdf', mimeType: 'application/pdf', buffer: await pdfOf('Second') };
  await choose(page, () => page.getByRole('menuitem', { name: 'Add a new version' }).click(), second);
  await see(dialog, 'Second.pdf');
  await agent.patch('/contract/document', { contract_id, document_id, audience: 'everyone' });
  await page.getByText('Everyone on the contract ·').waitFor({ state: 'attached' });
  await press(dialog, 'Upload');
  await dialog.waitFor({ state: 'detached' });
  expect(await offers()).toMatchObject([{ name: 'Second.pdf', audience: 'buyers' }]);
});
