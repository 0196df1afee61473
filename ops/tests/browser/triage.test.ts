import { expect, test } from 'vitest';
import { field, follow, press, see, useBrowser } from '../../testing/browser.ts';

const browser = useBrowser({ now: '2027-03-03T19:00:00.000Z' });

test('a call is logged in two actions and a to-do handed over in three, and Today works by keyboard', async () => {
  const agent = await browser.product.user('agent', { name: 'Dana Agent' });
  const member = await browser.product.user('member', { name: 'Priya Member' });
  await agent.patch('/sub-users', { subscription_users: [member.email] });
  await member.post('/sub-users/start', { agent_email: agent.email });
  const contract_id = await agent.createContract();
  await agent.post('/contract/todo', { contract_id, title: 'Order the sign', due_date: '2027-03-03' });
  const listed = async (path) => (await agent.get(path, { contract_id })).body.Items;
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${contract_id}`);
  const { keyboard } = page;

  await press(page, 'Log a call');
  await keyboard.type('The lender needs a week');
  await keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await follow(page, 'To-dos and notes');
  await press(page, 'Dana Agent, hand over: Order the sign');
  await page.getByRole('menuitem', { name: 'Priya Member' }).click();
  await see(page, 'The lender needs a week');
  await expect.poll(() => listed('/contract/todos')).toMatchObject([{ assignee: { email: member.email } }]);

  await follow(page, 'Today');
  await see(page, 'Contract Deadlines');
  const expectFocus = (text) => expect.poll(() => page.locator(':focus').textContent()).toMatch(text);
  await keyboard.press('j');
  await expectFocus(/^Contract deadline: Open Escrow File/);
  await keyboard.press('s');
  expect(await page.getByRole('menu').count()).toBe(0);
  await keyboard.press('n');
  await keyboard.type('Title has the deposit');
  await keyboard.press('Enter');
  await see(page, 'Your note on 4120 E Sample Rd is saved');
  await keyboard.press('d');
  await expectFocus(/^To-do: Order the sign/);

  await keyboard.press('a');
  await expectFocus(/^Dana Agent/);
  await keyboard.press('Enter');
  await see(page, '“Order the sign” at 4120 E Sample Rd is now with Dana Agent');
  await expectFocus(/^To-do: Order the sign/);

  await keyboard.press('Enter');
  const panel = page.getByRole('region', { name: 'File', exact: true });
  await see(panel, 'Title has the deposit');
  await press(panel, 'Edit: Order the sign');
  await field(panel, 'To-do').fill('Order two signs');
  await press(panel, 'Close the panel');
  await press(page, 'Discard changes');
  await panel.waitFor({ state: 'detached' });

  await expectFocus(/^To-do: Order the sign/);
  await keyboard.press('s');
  await expectFocus(/^Tomorrow/);
  await keyboard.press('Enter');
  await expectFocus(/^Target: Inspection Scheduled/);
  expect(await listed('/contract/todos')).toMatchObject([
    { snoozed_until: '2027-03-04', due_date: '2027-03-03' },
  ]);
  await keyboard.press('z');
  await expect.poll(() => listed('/contract/todos')).toMatchObject([{ snoozed_until: null }]);
  await page.locator('[data-kind=todo]').waitFor();
  for (const key of 'xkxkd') await keyboard.press(key);
  await see(page, '2 items at 4120 E Sample Rd are done');
});

test('the panel, the highlight and the keys stay on one row, and typing in the panel is not lost', async () => {
  const agent = await browser.product.user('agent');
  const ids = [];
  for (const number of [1, 2, 3]) ids.push(await agent.createContract({ address: `${number} Elm St` }));
  await agent.post('/contract/todo', { contract_id: ids[0], title: 'Order the sign' });
  const page = await browser.openAs(agent, 'Agent', '/today');
  const { keyboard } = page;
  const panel = page.getByRole('region', { name: 'File', exact: true });
  async function expectCurrent(street) {
    await panel.getByRole('link', { name: street }).waitFor();
    expect(await page.locator('[data-row][aria-current]').allTextContents()).toEqual([
      expect.stringContaining(street),
    ]);
  }
  await see(page, 'Contract Deadlines');
  for (const key of ['j', 'Enter']) await keyboard.press(key);
  await expectCurrent('1 Elm St');
  await press(panel, 'To-dos and notes');
  await field(panel, 'New note').fill('Half a thought');
  await press(panel, 'Edit: Order the sign');
  await field(panel, 'To-do').fill('Order two signs');
  await press(panel, 'To-dos and notes');
  await keyboard.press('j');
  await press(page, 'Keep editing');
  expect(await page.getByRole('dialog').count(), 'the question has gone at once').toBe(0);
  await expectCurrent('1 Elm St');
  expect(await page.locator('[data-row]:focus-within').count()).toBe(0);
  expect(await field(panel, 'To-do').inputValue()).toBe('Order two signs');
  await keyboard.press('j');
  await press(page, 'Discard changes');
  await expectCurrent('2 Elm St');

  await keyboard.press('k');
  await expectCurrent('1 Elm St');
  expect(await panel.getByLabel('New note').inputValue()).toBe('Half a thought');
  await keyboard.press('j');
  expect(await panel.textContent(), 'the last file has gone at once').not.toContain('1 Elm St');
  await keyboard.press('d');
  await see(page, '“Open Escrow File - Earnest money deposited” at 2 Elm St is done');
  await expectCurrent('3 Elm St');
  for (const key of ['Enter', 'd']) await keyboard.press(key);
  await see(page, '“Open Escrow File - Earnest money deposited” at 3 Elm St is done');
  const statusOf = async (id) => (await agent.readContract(id)).steps[1].status;
  expect(await Promise.all(ids.map(statusOf))).toEqual(['Not Started', 'Completed', 'Completed']);

  await page.setViewportSize({ width: 1024, height: 768 });
  await agent.createContract({ address: '3772 E Likeness Way' });
  await follow(page, 'All Files');
  await page.getByRole('columnheader', { name: 'Closing Date' }).waitFor();
  const street = page.getByRole('link', { name: /^3772 E Likeness Way/ });
  expect((await street.boundingBox()).height).toBeLessThan(24);
});

test('a row far down the list stays where it is while its panel opens and closes', async () => {
  const agent = await browser.product.user('agent');
  const late = { contract_acceptance_date: '2027-01-04', closing_date: '2027-03-01' };
  await Promise.all(
    [1, 2, 3, 4].map((number) => agent.createContract({ address: `${number} Oak St`, ...late })),
  );
  const page = await browser.openAs(agent, 'Agent', '/today');
  await see(page, 'Contract Deadlines');
  const row = page.locator('[data-row]').nth(30);
  await row.scrollIntoViewIfNeeded();
  const heightOf = async () => (await row.boundingBox()).y;
  const before = await heightOf();
  await row.locator('[data-row-main]').click();
  await see(page, 'Workflow Timeline');
  expect(Math.abs((await heightOf()) - before)).toBeLessThan(2);
  await press(page, 'Close the panel');
  await page.getByText('Workflow Timeline').waitFor({ state: 'detached' });
  expect(Math.abs((await heightOf()) - before)).toBeLessThan(2);
});
