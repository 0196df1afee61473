import { expect, test } from 'vitest';
import { chooseFromMenu, expectAccessible, press, see, useBrowser } from '../../testing/browser.ts';

const browser = useBrowser({ now: '2027-03-03T19:00:00.000Z' });

const STEP = 'Open Escrow File';
const rowOf = (page, title) => page.locator('[data-row]', { hasText: title });
const finish = (page, title) => rowOf(page, title).getByRole('button', { name: /^Done/ }).click();
const isShown = async (page, title) => (await rowOf(page, title).count()) > 0;

/** Stops the next request to a path. Gives a function that waits for it, and resolves to its route. */
async function hold(page, path) {
  let held;
  // The handler stays, since Playwright lets a route go when its handler is removed.
  await page.route(
    (url) => url.pathname === `/api${path}`,
    (route) => {
      if (held) return route.fallback();
      held = route;
    },
  );
  return async (provoke) => {
    await expect.poll(async () => held ?? void (await provoke?.())).toBeDefined();
    return held;
  };
}

/** Records in the page whether a row ever comes back, however briefly. */
const watchFor = (page, title) =>
  page.evaluate((text) => {
    window.cameBack = false;
    new MutationObserver(() => {
      window.cameBack ||= [...document.querySelectorAll('[data-row]')].some((row) =>
        row.textContent.includes(text),
      );
    }).observe(document.body, { childList: true, subtree: true });
  }, title);

async function today(...todos) {
  const agent = await browser.product.user('agent');
  const contract_id = await agent.createContract({ address: '1 Elm St' });
  const addTodo = (title) => agent.post('/contract/todo', { contract_id, title, due_date: '2027-03-03' });
  for (const title of todos) await addTodo(title);
  const page = await browser.openAs(agent, 'Agent', '/today');
  await rowOf(page, STEP).waitFor();
  const read = async (path) => (await agent.get(path, { contract_id })).body;
  const status = async () => (await read('/contract')).steps.find(({ title }) => title.includes(STEP)).status;
  return { agent, contract_id, page, addTodo, read, status };
}

test('a row goes before the server answers, no older reply brings it back, and Undo need not wait', async () => {
  const { page, addTodo, status, agent } = await today('Order the sign');
  const deadlines = page.getByRole('region', { name: 'Contract Deadlines' });
  const headings = () => page.locator('section:has([data-row]) > div').allTextContents();
  const before = await headings();
  await deadlines.waitFor();

  const saving = await hold(page, '/contract/step');
  await finish(page, STEP);
  expect(await isShown(page, STEP)).toBe(false);
  expect(await headings()).not.toEqual(before);
  expect(await page.locator('[data-row] :focus').count()).toBe(1);
  await page
    .getByRole('status')
    .getByText(/^Saving “Open Escrow File.*” at 1 Elm St…$/)
    .waitFor();
  await watchFor(page, STEP);
  const save = await saving();

  // One list arrives during the save. Another is read during it, and arrives after it.
  const refocus = () => page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await addTodo('Buy a gift');
  await refocus();
  await rowOf(page, 'Buy a gift').waitFor();
  const listing = await hold(page, '/tasks');
  const list = await listing(refocus);
  const stale = await list.fetch();
  expect(await stale.text()).toContain(STEP);
  await save.continue();
  await page
    .getByRole('status')
    .getByText(/is done$/)
    .waitFor();
  await list.fulfill({ response: stale });
  await addTodo('Book the movers');
  await rowOf(page, 'Book the movers').waitFor();
  expect([await page.evaluate('cameBack'), await status()]).toEqual([false, 'Completed']);
  await press(page, 'Undo');
  await rowOf(page, STEP).waitFor();

  // Of two in quick succession, Undo takes back the later, though neither is saved yet.
  const [step, todo] = [await hold(page, '/contract/step'), await hold(page, '/contract/todo')];
  await finish(page, STEP);
  await finish(page, 'Order the sign');
  expect([await isShown(page, STEP), await isShown(page, 'Order the sign')]).toEqual([false, false]);
  await page.keyboard.press('z');
  for (const held of [step, todo]) await (await held()).continue();
  await rowOf(page, 'Order the sign').waitFor();
  await expect.poll(status).toBe('Completed');
  expect((await agent.get('/todos')).body.Items).toHaveLength(3);
  expect(await isShown(page, STEP)).toBe(false);
});

test('a row that is not saved comes back with the reason, wherever the user has gone', async () => {
  browser.expectFailedRequests(409, 'ERR_FAILED');
  const { page, agent, contract_id, status } = await today('Order the sign', 'Buy a gift');
  const alert = (text) => page.getByRole('alert').filter({ hasText: text }).waitFor();

  const refused = await hold(page, '/contract/step');
  await finish(page, STEP);
  const save = await refused();
  const { step_id } = save.request().postDataJSON();
  await agent.editContract(contract_id, { steps: [{ step_id, status: 'In-progress' }] });
  await save.continue();
  await alert(/Done was not confirmed\. Open Escrow File.*, 1 Elm St: /);
  expect([await isShown(page, STEP), await status()]).toEqual([true, 'In-progress']);
  // Working on does not clear the reason.
  await finish(page, 'Buy a gift');
  await see(page, '“Buy a gift” at 1 Elm St is done');
  await expectAccessible(page);
  await press(page, 'Got it');

  const lost = await hold(page, '/contract/todo');
  await finish(page, 'Order the sign');
  await chooseFromMenu(page, 'Calendar');
  await page.getByRole('heading', { name: 'Calendar', level: 1 }).waitFor();
  const asking = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asking).type()).toBe('beforeunload');
  await (await asking).dismiss();
  await (await lost()).abort();
  await alert('Order the sign, 1 Elm St: The server could not be reached');

  await chooseFromMenu(page, 'Today');
  const last = await hold(page, '/contract/todo');
  await finish(page, 'Order the sign');
  expect(await page.getByRole('alert').count()).toBe(0);
  await chooseFromMenu(page, 'Logout');
  await page.waitForURL('/logout');
  await (await last()).abort();
  await alert('Order the sign, 1 Elm St: The server could not be reached');
  await rowOf(page, 'Order the sign').waitFor();
});

test('a step that asks for its day stays until that is saved, and then passes the focus on', async () => {
  const { page, agent, contract_id, read } = await today();
  const closing = (await read('/contract')).steps.find(({ role }) => role === 'closing');
  await agent.editContract(contract_id, { closing_date: '2027-03-03' });
  await finish(page, closing.title);
  const confirm = page.getByRole('button', { name: /^It happened on/, disabled: false });
  await confirm.waitFor();
  expect(await isShown(page, closing.title)).toBe(true);
  const listing = await hold(page, '/tasks');
  await confirm.click();
  await rowOf(page, closing.title).waitFor({ state: 'detached' });
  expect(await page.locator('[data-row] :focus').count()).toBe(1);
  await (await listing()).continue();
});
