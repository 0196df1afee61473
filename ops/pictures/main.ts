// `npm run pictures` takes the manual's pictures from the demo.
import { tmpdir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { addDays } from '#domain/calendar/dates.ts';
import { CHROMIUM_FLAGS } from '../bench/lighthouse.ts';
import { PRODUCT, startServing } from '../bench/processes.ts';
import { BROKER } from '../demo/brokerage-people.ts';
import { AGENT, COORDINATOR, DEMO_PASSWORD, type DemoUser } from '../demo/office.ts';
import { findChromium } from '../launcher/find-chromium.js';

const executablePath = await findChromium();
if (!executablePath) throw new Error('No Chromium was found. Run `npm test` once, or set CHROMIUM_PATH.');
const demo = await startServing(PRODUCT, ['demo'], { DATA_DIR: tmpdir(), PORT: '0' });
const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });

async function logIn({ role, email }: DemoUser): Promise<Page> {
  const page = await browser.newPage({ baseURL: demo.url, serviceWorkers: 'block', reducedMotion: 'reduce' });
  await page.goto('/login');
  await page.getByLabel('Role', { exact: true }).selectOption(role.replace(' (a broker)', ''));
  await page.getByLabel('Email', { exact: true }).fill(email);
  await page.getByLabel('Password', { exact: true }).fill(DEMO_PASSWORD);
  await page.getByRole('button', { name: 'Login', exact: true }).click();
  await page.getByRole('link', { name: 'Today' }).waitFor();
  return page;
}

/** Takes the top of the page, once `text` shows that it has loaded. */
async function take(page: Page, name: string, text: string, height: number, width = 1200): Promise<void> {
  await page.setViewportSize({ width, height });
  await page.getByText(text).filter({ visible: true }).first().waitFor();
  await page.evaluate('document.fonts.ready.then(() => { document.activeElement.blur(); scrollTo(0, 0); })');
  await page.screenshot({ path: fileURLToPath(new URL(`../../docs/pictures/${name}.png`, import.meta.url)) });
}

try {
  const agent = await logIn(AGENT);
  await agent.getByRole('link', { name: '915 Illustration St' }).click();
  await take(agent, 'contract', 'From Acceptance to Keys', 1075);

  const id = agent.url().split('/').at(-1);
  const headers = { authorization: await agent.evaluate<string>('localStorage.idToken') };
  const contract = await (await agent.request.get(`/api/contract?contract_id=${id}`, { headers })).json();
  await agent.goto(`/amend-contract/${id}`);
  await agent.getByLabel('New Closing Date').fill(addDays(contract.closing_date, 7));
  await take(agent, 'amendment', 'Closing Disclosure received', 1020);

  const data = { contract_id: id, person_id: contract.people[0].person_id };
  await agent.goto((await (await agent.request.post('/api/contract/links', { headers, data })).json()).url);
  await take(agent, 'link', 'days to closing', 606, 390);

  const coordinator = await logIn(COORDINATOR);
  await coordinator.goto('/today?agent=agent@example.com');
  await take(coordinator, 'today', 'Done', 783);

  const broker = await logIn(BROKER);
  await broker.goto('/reports');
  await broker.locator('.recharts-bar-rectangle path').first().waitFor();
  await take(broker, 'reports', 'Closed by Month', 850);

  await broker.goto('/brokerage/queue');
  await broker.getByRole('button', { name: 'Signed contract.pdf' }).click();
  await broker.locator('canvas', { hasText: 'Purchase Price' }).waitFor();
  await take(broker, 'review', 'differs from the file', 700);
} finally {
  await browser.close();
  await demo.stop();
}
