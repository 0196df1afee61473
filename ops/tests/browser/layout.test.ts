import { beforeEach, expect, test } from 'vitest';
import { field, fill, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';

const browser = useBrowser({ now: '2027-03-10T19:00:00.000Z' });

let agent;
beforeEach(async () => {
  agent = await browser.product.user('agent');
});

test('the drawing reads in the order of time, and its pins never touch, on a phone or on paper', async () => {
  // Fourteen days crowd the default plan, and leave steps after closing.
  const id = await agent.createContract({ closing_date: '2027-03-15' });
  const page = await browser.openAs(agent, 'Agent', `/contract-details/${id}`, {
    ...PHONE,
    colorScheme: 'dark',
  });
  await see(page.getByRole('row', { name: /Apprisal Completed/ }), 'Falls after closing');
  const entries = page.getByRole('region', { name: 'From Acceptance to Keys' }).locator('ol > li');
  const spoken = await entries.evaluateAll((all) => all.map((entry) => entry.lastChild.textContent));
  expect(spoken.slice(0, 5)).toEqual([
    'Monday, Mar 1: Contract Accepted. Done.',
    'Tuesday, Mar 2: Open Escrow File - Earnest money deposited. Overdue.',
    'Wednesday, Mar 3: Inspection Scheduled. Overdue.',
    'Today, Mar 10',
    'Thursday, Mar 11: Inspection Completed. Contract deadline.',
  ]);

  for (const [media, width] of [
    ['screen', 360],
    ['screen', 700],
    ['screen', 1280],
    ['print', 720],
  ]) {
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ media });
    if (media === 'print') await page.getByText('For everyone on the contract, as of').waitFor();
    const pins = await entries
      .locator('[title]:visible')
      .evaluateAll((all) => all.map((pin) => pin.getBoundingClientRect().toJSON()));
    const touches = (one, other) =>
      one !== other && Math.abs(one.x - other.x) < one.width && Math.abs(one.y - other.y) < one.height;
    expect(pins.length).toBeGreaterThanOrEqual(12);
    expect(pins.filter((pin) => pins.some((other) => touches(pin, other)))).toEqual([]);
  }
});

test("a phone folds the steps that are done, opens one for a change or a fault, and keeps a long dialog's button in view", async () => {
  const id = await agent.createContract();
  await agent.editContract(id, { steps: [{ step: 3, status: 'Not required' }] });
  const page = await browser.openAs(agent, 'Agent', `/edit-contract-steps/${id}`, PHONE);
  const toggle = () => press(page, 'Change step 3, which is not required');
  const date = field(page, 'Due date of step 3');
  await field(page, 'Due date of step 4').waitFor();
  expect(await date.isVisible()).toBe(false);

  await toggle();
  await fill(page, { 'Comments of step 3': 'Waived', 'Due date of step 3': '' });
  await toggle();
  await date.waitFor({ state: 'hidden' });
  await press(page, 'Save Changes');
  await date.fill('2027-03-05');
  await press(page, 'Save Changes');
  await see(page, 'Workflow Timeline');
  expect((await agent.readContract(id)).steps[2]).toMatchObject({
    comments: 'Waived',
    due_date: '2027-03-05',
  });

  await press(page, 'Mark as done: step 5');
  await fill(page, { 'Completion date': '2027-03-02' });
  await see(page, 'Move these dates too?');
  const { y, height } = await page.getByRole('button', { name: /^It happened/ }).boundingBox();
  expect(y + height).toBeLessThan(PHONE.viewport.height);
});
