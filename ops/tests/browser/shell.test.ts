import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { chooseFromMenu, press, see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser();

test('the menu is one line or behind its button, a new page gets a title and the focus, and the theme is kept', async () => {
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/', {
    colorScheme: 'dark',
  });
  await see(page, 'No contracts found');
  const menu = page.getByRole('navigation', { name: 'Main' });
  async function linesAt(width) {
    await page.setViewportSize({ width, height: 800 });
    return new Set(await menu.getByRole('link').evaluateAll((all) => all.map((link) => link.offsetTop))).size;
  }
  const lines = [];
  for (const width of [1280, 896, 895, 768, 360]) lines.push(await linesAt(width));
  expect(lines).toEqual([1, 1, 0, 0, 0]);

  await chooseFromMenu(page, 'Closed');
  await page.waitForFunction(
    () =>
      document.title === 'Closed Contracts · Closing Countdown' && document.activeElement.tagName === 'MAIN',
  );
  expect(await menu.isVisible()).toBe(false);

  // The theme follows the system until it is switched.
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  expect(await paper()).toBe('rgb(15, 23, 30)');
  await press(page, 'Switch to light theme');
  await page.reload();
  await see(page, 'Closed Contracts');
  expect(await paper()).toBe('rgb(250, 248, 244)');
});

test('the signed-in list needs at most 220 kB of compressed JavaScript', async () => {
  const agent = await browser.product.user('user');
  await agent.createContract();
  const page = await browser.openAs(agent, 'Agent', '/');
  await page.getByRole('table').waitFor();
  const scripts = new Set();
  page.on('response', (response) => /assets\/.*\.js$/.test(response.url()) && scripts.add(response));
  await page.reload();
  await page.getByRole('table').waitFor();
  const sizes = await Promise.all([...scripts].map(async (script) => gzipSync(await script.body()).length));
  expect(sizes.length).toBeGreaterThan(0);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(220_000);
});
