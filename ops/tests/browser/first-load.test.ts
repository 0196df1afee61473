import { expect, test } from 'vitest';
import { see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser();

test('the chosen theme applies before the app has loaded', async () => {
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await see(page, 'No contracts found');
  const light = await background();
  await page.getByRole('button', { name: /dark/i }).click();
  await expect.poll(background).not.toBe(light);
  const dark = await background();

  await page.route('**/assets/*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.reload();
  expect(await page.getByRole('banner').count()).toBe(0);
  expect(await background()).toBe(dark);
});
