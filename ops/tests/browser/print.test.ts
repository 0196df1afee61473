import { getDocumentProxy } from 'unpdf';
import { expect, test } from 'vitest';
import { see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

/** By where it stands, since a PDF holds its text in the order of drawing. */
async function lowestTextOfEachSheet(file) {
  const pdf = await getDocumentProxy(new Uint8Array(file));
  const lowest = [];
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    const texts = items.filter(({ str }) => str.trim());
    const bottom = Math.min(...texts.map(({ transform }) => transform[5]));
    const line = texts.filter(({ transform }) => transform[5] < bottom + 2);
    lowest.push(line.map(({ str }) => str).join(' '));
  }
  return lowest;
}

test('wherever a printed sheet ends, a heading stays with what it heads', async () => {
  const agent = await browser.product.user('agent');
  const contract_id = await agent.createContract();
  const terms = { closing_date: '2027-04-16', signed_on: '2027-03-09', reason: 'Lender is late' };
  await agent.post('/contract/amendment', { contract_id, version: 1, ...terms });
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${contract_id}`);
  const headings = ['Workflow Timeline', 'Amendments', 'Documents', 'About This File'];
  for (const heading of headings) await see(page, heading);

  const endings = [];
  for (let inches = 4; inches <= 8; inches += 0.5)
    endings.push(...(await lowestTextOfEachSheet(await page.pdf({ width: '8.5in', height: `${inches}in` }))));
  expect(endings).toContain('© 2027 Closing Countdown');
  expect(endings.filter((line) => headings.some((heading) => line.startsWith(heading)))).toEqual([]);
});
