import { expect, test } from 'vitest';
import { expectAccessible, follow, press, see, useBrowser } from '../../testing/browser.ts';
import { documentsOf } from '../../testing/documents.ts';
import { contractPdf, IN_CONTRACT_PDF } from '../../testing/signed-files.ts';

const browser = useBrowser({ now: '2027-03-03T15:00:00.000Z' });

async function office(items) {
  const [broker, agent] = await Promise.all(['broker', 'agent'].map((name) => browser.product.user(name)));
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  await broker.put('/brokerage/checklist', { items });
  const contract_id = await agent.createContract({ ...IN_CONTRACT_PDF, sale_price: 458_800 });
  return { broker, agent, contract_id, documents: documentsOf(browser.product, agent, contract_id) };
}

/** Waits until the document is on the desk, and can be approved. */
async function atDesk(page, name) {
  const desk = page.getByRole('dialog', { name, exact: true });
  await desk.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
  return desk;
}

test('a broker clears ten documents at one keystroke each, returns one, and gets it back mended', async () => {
  const forms = Array.from({ length: 10 }, (_, index) => ({
    item_id: `form-${index}`,
    name: `Form ${index}`,
  }));
  const { broker, agent, contract_id, documents } = await office([
    ...forms,
    { item_id: 'offer', name: 'Offer' },
  ]);
  for (const { item_id, name } of forms)
    await documents.upload(`Made-up ${name}`, { name: `${name}.txt`, item_id });
  await documents.upload(await contractPdf(6), { item_id: 'offer' });

  const page = await browser.openAs(broker, 'Agent', '/today');
  await follow(page, 'Open the queue');
  await press(page, 'Start reviewing');
  for (const { name } of forms) {
    await see(await atDesk(page, `${name}.txt`), `Made-up ${name}`);
    await page.keyboard.press('a');
  }

  const desk = await atDesk(page, 'Offer.pdf');
  await see(desk, 'Page 1: $485,800');
  await see(desk, 'The file: $458,800');
  await expectAccessible(page);
  // The keyboard alone reaches the pages that are drawn later.
  await expect
    .poll(async () => {
      await page.keyboard.press('End');
      return desk.getByText('Page 6 of 6').count();
    })
    .toBe(1);
  await page.keyboard.press('r');
  await page.keyboard.type('Page 9 lacks initials');
  await page.keyboard.press('Escape');
  await page.keyboard.press('Enter');
  await see(page, 'No document waits for you');

  const team = await browser.openAs(agent, 'Agent', '/today');
  await team.getByText('Returned: Offer.pdf. “Page 9 lacks initials”').waitFor();
  await follow(team, 'Checklist: 4120 E Sample Rd');
  await see(team, '10 of 11 approved or waived');
  await expectAccessible(team);
  const choosing = team.waitForEvent('filechooser');
  await press(team, 'Upload a new version of Offer.pdf');
  const mended = { name: 'Offer.pdf', mimeType: 'application/pdf', buffer: await contractPdf() };
  await (await choosing).setFiles(mended);
  await press(team.getByRole('dialog'), 'Upload');

  await see(page, 'Mended');
  await press(page, 'Start reviewing');
  await see(await atDesk(page, 'Offer.pdf, version 2'), 'Page 9 lacks initials');
  await page.keyboard.press('a');
  await see(team, 'Complete');
  expect((await broker.get('/contract/checklist', { contract_id })).body.complete).toBe(true);
}, 120_000);

test('no key approves a document that the broker has not been shown', async () => {
  const { broker, documents } = await office([]);
  const ids = [];
  for (const name of ['First', 'Second'])
    ids.push((await documents.upload(name, { name: `${name}.txt` })).document_id);
  const waiting = async () => (await broker.get('/brokerage/queue')).body.Items.map(({ name }) => name);
  const page = await browser.openAs(broker, 'Agent', '/brokerage/queue');
  const held = [];
  await page.route(`**/contract/document?*${ids[1]}*`, (route) => held.push(route), { times: 1 });
  await press(page, 'Start reviewing');
  await atDesk(page, 'First.txt');

  await page.keyboard.press('a');
  await expect.poll(() => held.length).toBe(1);
  // Pressed too early, and then held down.
  await page.keyboard.down('a');
  await held[0].continue();
  const desk = await atDesk(page, 'Second.txt');
  await page.keyboard.down('a');
  await page.keyboard.up('a');

  await documents.upload('Swapped', { name: 'Swapped.txt', document_id: ids[1] });
  await desk.getByRole('button', { name: 'Approve', disabled: true }).waitFor();
  await page.keyboard.press('a');
  await press(desk, 'Show it as it is now');
  await see(await atDesk(page, 'Swapped.txt, version 2'), 'Swapped');
  expect(await waiting()).toEqual(['Swapped.txt']);
  const { Items } = await documents.list();
  expect(Items[1].versions.map(({ locked }) => locked)).toEqual([false, false]);
});
