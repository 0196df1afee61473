import { expect, test } from 'vitest';
import { DESKTOP, follow, PHONE, see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser();

/** Opens an address while the app's code is held back, and gives the means to let it through. */
async function visitSlowly(page, path) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/assets/main-*.js', (route) => released.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'commit' });
  return async () => {
    release();
    await page.getByRole('banner').waitFor();
  };
}

const looksOf = (locator) =>
  locator.evaluate(async (element) => {
    await document.fonts.ready;
    const { x, y, width, height } = element.getBoundingClientRect();
    const { color, backgroundColor, font } = getComputedStyle(element);
    return { x, y, width, height, color, backgroundColor, font };
  });

test.each([
  ['phone', PHONE],
  ['desktop', DESKTOP],
])('on a %s the landing page shows before the app has come, just as the app draws it', async (_, device) => {
  const page = await browser.open('/robots.txt', device);
  const startApp = await visitSlowly(page, '/');
  const parts = [
    page.getByRole('link', { name: 'Closing Countdown' }),
    page.getByRole('heading', { level: 1 }),
    page.getByRole('link', { name: 'Get Started' }),
    page.getByRole('link', { name: 'Get Started' }).locator('+ a'),
  ];
  const before = await Promise.all(parts.map(looksOf));
  await startApp();
  expect(await Promise.all(parts.map(looksOf))).toEqual(before);
});

test('a reader of the landing page keeps their place when the app takes over', async () => {
  const page = await browser.open('/robots.txt', PHONE);
  const startApp = await visitSlowly(page, '/');
  await see(page, 'Get Started');
  await page.evaluate(() => scrollTo(0, 200));
  await startApp();
  await see(page, 'No subscription needed');
  expect(await page.evaluate(() => scrollY)).toBe(200);
});

test('a link works before the app has come', async () => {
  const page = await browser.open('/robots.txt');
  const startApp = await visitSlowly(page, '/');
  await follow(page, 'Get Started');
  await page.waitForURL('**/signup', { waitUntil: 'commit' });
  await startApp();
  expect(await page.getByRole('heading', { name: 'Your Closing Countdown' }).count()).toBe(0);
});

test('someone who is logged in waits in the theme that they chose, and is not shown the landing page', async () => {
  const page = await browser.openAs(await browser.product.user('user'), 'Agent', '/');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await see(page, 'No contracts found');
  const light = await background();
  await page.getByRole('button', { name: /dark/i }).click();
  await expect.poll(background).not.toBe(light);
  const dark = await background();
  const startApp = await visitSlowly(page, '/');
  await page.getByRole('status').waitFor();
  expect(await background()).toBe(dark);
  expect(await page.getByRole('heading').count()).toBe(0);
  await startApp();
  await see(page, 'No contracts found');
});
