import { expect, test } from 'vitest';
import { chooseFromMenu, expectFilled, fill, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser();

const INSTALLED = { ...PHONE, serviceWorkers: 'allow' };
const CONTRACT = {
  'Street Address': '12 Example St',
  City: 'Tempe',
  State: 'AZ',
  'ZIP Code': '85281',
  'Acceptance Date': '2027-03-01',
  'Closing Date': '2027-04-15',
};

const keptForOffline = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller, null, { timeout: 45_000 });

test("the app can be installed, and offline it opens and says so, but stands in for none of the server's own pages", async () => {
  browser.expectFailedRequests('ERR_INTERNET_DISCONNECTED');
  const page = await browser.open('/', INSTALLED);
  const devTools = await page.context().newCDPSession(page);
  const { errors, data } = await devTools.send('Page.getAppManifest');
  await devTools.detach();
  const manifest = JSON.parse(data);
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ name: 'Closing Countdown', display: 'standalone', start_url: '/' });

  const apple = {
    src: await page.locator('link[rel=apple-touch-icon]').getAttribute('href'),
    sizes: '180x180',
  };
  for (const { src, sizes } of [...manifest.icons, apple]) {
    const png = await (await page.request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
  expect(manifest.icons.map(({ sizes, purpose = 'any' }) => `${sizes} ${purpose}`)).toEqual([
    '192x192 any',
    '512x512 any',
    '512x512 maskable',
  ]);

  await keptForOffline(page);
  for (const path of ['/api/config', '/identity/', '/link/made-up', '/mailbox', '/reminders/unsubscribe']) {
    browser.expectFailedRequests(400, 401, 403, 404);
    expect((await page.goto(path)).fromServiceWorker(), path).toBe(false);
  }

  await page.goto('/');
  await page.context().setOffline(true);
  expect((await page.goto('/about')).fromServiceWorker()).toBe(true);
  await see(page, 'Frequently Asked Questions');
  await see(page, 'You are offline.');
});

test('a form outlasts a gap in the connection, and after logout the device holds nothing private', async () => {
  browser.expectFailedRequests('ERR_INTERNET_DISCONNECTED');
  const agent = await browser.product.user('agent');
  const page = await browser.openAs(agent, 'Agent', '/add-contract', INSTALLED);
  await keptForOffline(page);
  await fill(page, CONTRACT);
  await page.context().setOffline(true);
  await see(page, 'You are offline.');
  await press(page, 'Create Contract');
  await see(page, /safe to try again/);
  await page.context().setOffline(false);
  await page.getByText('You are offline.').waitFor({ state: 'detached' });
  await press(page, 'Create Contract');
  await page.waitForURL('/contract-details/*');
  await see(page, 'Workflow Timeline');

  await chooseFromMenu(page, 'Logout');
  await page.waitForURL('/login');
  const held = await page.evaluate(async () => {
    const requests = await Promise.all(
      (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
    );
    return {
      cached: requests.flat().map(({ url }) => new URL(url).pathname),
      stored: JSON.stringify([{ ...localStorage }, { ...sessionStorage }, document.cookie]),
      databases: await indexedDB.databases(),
    };
  });
  expect(held.cached.filter((path) => !path.startsWith('/assets/')).sort()).toEqual([
    '/color-scheme.js',
    '/index.html',
    '/logo.svg',
    '/manifest.webmanifest',
  ]);
  expect(held.cached.filter((path) => path.includes('mapbox'))).toEqual([]);
  expect(held.stored).not.toMatch(/example|Token/i);
  expect(held.databases).toEqual([]);
});

test('an update reaches an open tab, waits for its form, and loads with the next link', async () => {
  const page = await browser.openAs(await browser.product.user('agent'), 'Agent', '/add-contract', INSTALLED);
  await keptForOffline(page);
  await fill(page, CONTRACT);
  const comeBack = () =>
    page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await Promise.all([
    page.waitForEvent('requestfinished', (request) => request.url() === `${browser.product.url}/`),
    comeBack(),
  ]);
  expect(await page.getByText('A new version is ready.').count()).toBe(0);

  // As after a release: the page names another script, and the old files are gone.
  await page.route('/', (route) =>
    route.fulfill({
      contentType: 'text/html',
      body: '<script type="module" src="/assets/next.js"></script>',
    }),
  );
  await page.context().route('**/assets/*', (route) => route.fulfill({ status: 404 }));
  await comeBack();
  await see(page, 'A new version is ready.');
  await expectFilled(page, CONTRACT);
  await press(page, 'Create Contract');
  await see(page, 'Workflow Timeline');

  await Promise.all([page.waitForEvent('load'), chooseFromMenu(page, 'Closed')]);
  await see(page, 'Closed Contracts');
});
