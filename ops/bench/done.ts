import { chromium, type Page } from 'playwright-core';
import type { Task } from '#command-api/daily-work/schemas.ts';
import type { List } from '#command-api/http/schemas.ts';
import { findChromium } from '../launcher/find-chromium.js';
import { CHROMIUM_FLAGS } from './lighthouse.ts';
import { ask, percentile } from './load.ts';
import { agentEmail } from './office.ts';
import { PRODUCT, startServing } from './processes.ts';
import { figure, type Row, ratio } from './results.ts';
import { PASSWORD, signIn } from './sign-in.ts';
import type { Site } from './site.ts';

const DELAY_MS = 300;
const CLICKS = 9;

/** Runs in the page. It times from the next click to the end of the first frame that lacks the clicked row. */
const STOPWATCH = `void (window.gone = new Promise((resolve) =>
  addEventListener('click', ({ target, timeStamp }) => {
    const row = target.closest('[data-row]');
    const look = () => row.isConnected ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now() - timeStamp));
    requestAnimationFrame(look);
  }, { capture: true, once: true })))`;

async function openToday(page: Page, url: string): Promise<void> {
  await page.goto(`${url}/login`);
  await page.getByLabel('Role', { exact: true }).selectOption('Agent');
  await page.getByLabel('Email', { exact: true }).fill(agentEmail(1));
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await page.getByRole('button', { name: 'Login', exact: true }).click();
  await page.getByRole('link', { name: 'Today', exact: true }).click();
  await page.locator('[data-kind]').first().waitFor();
}

async function timeClicks(page: Page, tasks: Task[]): Promise<Row[]> {
  const keys = await page.evaluate<string[]>(
    `[...document.querySelectorAll('[data-row]')].map((row) => row.dataset.row)`,
  );
  const plain = tasks.flatMap(({ contract_id, step_id, asks_day }) =>
    asks_day ? [] : `${contract_id} ${step_id}`,
  );
  const [refused, ...chosen] = plain.filter((key) => keys.includes(key)).slice(0, CLICKS + 1);
  if (!refused || chosen.length < CLICKS) throw new Error('Today has too few steps to measure.');
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  await network.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: DELAY_MS,
    downloadThroughput: -1,
    uploadThroughput: -1,
  });
  async function finish(key: string): Promise<number> {
    await page.evaluate(STOPWATCH);
    await page.locator(`[data-row="${key}"] [aria-label^="Done"]`).click();
    return page.evaluate<number>('window.gone');
  }

  const times: number[] = [];
  for (const key of chosen) {
    const reloaded = page.waitForResponse('**/api/tasks?*');
    times.push(await finish(key));
    await page.locator('[role=status]', { hasText: 'is done' }).waitFor();
    await reloaded;
  }
  await page.route('**/api/contract/step', (route) =>
    route.fulfill({ status: 409, json: { error: 'Refused.' } }),
  );
  await finish(refused);
  await page.locator('[role=alert]', { hasText: 'Refused.' }).waitFor();
  await page.locator(`[data-row="${refused}"]`).waitFor();
  const from = `the median of ${CLICKS} clicks among ${keys.length} rows; slowest ${figure(Math.max(...times))} ms; a refused row came back`;
  return [
    ratio(
      `Done on Today, to the row being gone, with ${DELAY_MS} ms of delay`,
      percentile(times, 0.5),
      from,
      { atMost: 100 },
      ' ms',
    ),
  ];
}

export async function measureDone({ env }: Site): Promise<Row[]> {
  const executablePath = await findChromium();
  if (!executablePath) throw new Error('No Chromium was found. Run `npm test` once, or set CHROMIUM_PATH.');
  const { url, stop } = await startServing(PRODUCT, ['serve'], env);
  try {
    const token = await signIn(url, agentEmail(1));
    const { Items } = await ask<List<Task>>(url, { method: 'GET', path: '/api/tasks?limit=1000', token });
    const browser = await chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
    try {
      const page = await browser.newPage({ serviceWorkers: 'block' });
      await openToday(page, url);
      return await timeClicks(page, Items);
    } finally {
      await browser.close();
    }
  } finally {
    await stop();
  }
}
