import { expect, test } from 'vitest';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import {
  expectAccessible,
  expectFilled,
  field,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '../../testing/browser.ts';
import { uniqueEmail } from '../../testing/product.ts';

const browser = useBrowser({ now: '2027-03-10T18:00:00Z' });

test('an agent adds people from an earlier contract and invites the buyer, whose phone needs no account', async () => {
  const agent = await browser.product.user('agent');
  const buyer = uniqueEmail('buyer');
  const earlier = await agent.createContract({
    title_company: 'Ibis Title',
    title_company_phone: '6025550195',
  });
  const inspector = { name: 'Walt Ibarra', email: 'walt@example.com', phone: '4805550141' };
  await agent.post('/contract/people', { contract_id: earlier, role: 'inspector', ...inspector });
  const id = await agent.createContract({ buyer_email: buyer });
  await agent.post('/contracts/client-reminders', { contract_ids: [id], on: false });

  const page = await browser.openAs(agent, 'Agent', `/edit-contract-info/${id}`);
  await field(page, 'Title Company Name').fill('ib');
  await page.getByRole('option', { name: /Ibis Title/ }).click();
  await expectFilled(page, { 'Title Company Name': 'Ibis Title', 'Title Company Phone': '(602) 555 0195' });
  await page.getByRole('button', { name: /^Save/ }).click();
  await see(page.getByRole('list', { name: 'People' }), 'Ibis Title');
  await see(page, `Also on this contract, with no name yet: ${buyer} (Buyer)`);
  await press(page, 'Turn on reminders');
  await page.getByText('Reminders to clients are off.').waitFor({ state: 'hidden' });

  await follow(page, 'People');
  await press(page, 'Add a person');
  const dialog = page.getByRole('dialog');
  await expectFilled(dialog, { Role: 'seller' });
  await fill(dialog, { Role: 'Inspector', Name: 'ib' });
  await dialog.getByRole('option', { name: /Walt Ibarra/ }).waitFor();
  await expectAccessible(page);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expectFilled(dialog, { Name: 'Walt Ibarra', Email: 'walt@example.com', Phone: '(480) 555 0141' });
  await press(dialog, 'Add');
  await field(page, 'Daily e-mail: Walt Ibarra').uncheck();
  await expect.poll(async () => (await agent.readContract(id)).people.at(-1).reminders).toBe(false);
  await press(page, `Link for ${buyer}`);
  await press(dialog, 'Send invitation');
  const [url] = (await waitForMail(browser.product.mailFolder, buyer)).text.match(/http\S+\/link\/\w+/);
  await press(dialog, 'Copy link');
  await expect.poll(() => field(dialog, 'Their link').inputValue()).toBe(url);

  const phone = await browser.open(url, PHONE);
  await see(phone, '30 days to closing');
  await see(phone, 'Your next step');
  const call = phone.getByRole('region', { name: 'Your next step' }).getByRole('link');
  expect(await call.getAttribute('href')).toBe('tel:+16025550100');
  expect(await phone.getByRole('link', { name: 'Call Walt Ibarra' }).getAttribute('href')).toBe(
    'tel:+14805550141',
  );
  await expectAccessible(phone);

  await press(dialog, 'Revoke');
  await dialog.getByText('Their link is revoked').waitFor();
  browser.expectFailedRequests(404);
  await phone.reload();
  await see(phone, 'This link no longer works');
});

test("the other side's agent finds the contract under any role, and updates a step that someone else is editing", async () => {
  const [agent, other] = await Promise.all(['agent', 'other'].map((name) => browser.product.user(name)));
  const id = await agent.createContract();
  await agent.post('/contract/people', {
    contract_id: id,
    role: 'other_agent',
    email: other.email,
    updates_steps: true,
  });

  let page;
  for (const role of ['Transaction Coordinator', 'Buyer', 'Agent']) {
    await page?.close();
    page = await browser.openAs(other, role, '/', PHONE);
    await page.getByRole('table', { name: 'Shared with you' }).waitFor();
  }
  await page.getByRole('link', { name: /4120 E Sample Rd/ }).click();
  await page.getByRole('button', { name: 'Add to calendar' }).waitFor();
  await press(page, 'Update step 2');
  const dialog = page.getByRole('dialog');
  await fill(dialog, { Status: 'Completed', Comments: 'Receipt sent.' });
  await agent.editContract(id, { steps: [{ step: 2, comments: 'Still waiting.' }] });
  browser.expectFailedRequests(409);
  await press(dialog, 'Save');
  await see(page, 'Theirs: Still waiting.');
  await press(page, 'Save these choices');
  await expect.poll(() => dialog.count()).toBe(0);
  await see(page, /Still waiting\.\s+Receipt sent\./);
  expect((await agent.readContract(id)).steps[1]).toMatchObject({
    status: 'Completed',
    comments: 'Still waiting.\n\nReceipt sent.',
  });
});
