import { expect, test } from 'vitest';
import { uniqueEmail } from '#ops/testing/product.ts';
import { useApp } from '#web/testing/app.ts';
import {
  allText,
  click,
  eventually,
  expectFilled,
  fill,
  find,
  follow,
  gone,
  part,
  press,
  see,
  uncheck,
  user,
} from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp({ now: '2027-03-10T18:00:00Z' });

test('an agent adds people from an earlier contract, invites the buyer, and revokes their link', async () => {
  const agent = await app.product.user('agent');
  const buyer = uniqueEmail('buyer');
  const earlier = await agent.createContract({
    title_company: 'Ibis Title',
    title_company_phone: '6025550195',
  });
  const inspector = { name: 'Walt Ibarra', email: 'walt@example.com', phone: '4805550141' };
  await agent.post('/contract/people', { contract_id: earlier, role: 'inspector', ...inspector });
  const id = await agent.createContract({ buyer_email: buyer });
  await agent.post('/contracts/client-reminders', { contract_ids: [id], on: false });

  const page = await app.openAs(agent, 'Agent', `/edit-contract-info/${id}`);
  await fill(page, { 'Title Company Name': 'ib' });
  await click(part(page, 'option', /Ibis Title/));
  await expectFilled(page, { 'Title Company Name': 'Ibis Title', 'Title Company Phone': '(602) 555 0195' });
  await press(page, /^Save/);
  await follow(page, 'People');
  await see(part(page, 'list', 'People'), 'Ibis Title');
  await see(part(page, 'list', 'People'), buyer);
  await press(page, 'Turn on reminders');
  await eventually(() => expect(allText(page, /Reminders to clients are off/)).toEqual([]));

  const [form, dialog] = [part(page, 'form', 'Add a person'), part(page, 'dialog')];
  await expectFilled(form, { Role: 'seller' });
  await fill(form, { Role: 'Inspector', Name: 'ib' });
  await find(form, 'option', /Walt Ibarra/);
  await user.keyboard('{ArrowDown}{Enter}');
  await expectFilled(form, { Name: 'Walt Ibarra', Email: 'walt@example.com', Phone: '(480) 555 0141' });
  await press(form, 'Add');
  await uncheck(page, 'Daily e-mail: Walt Ibarra');
  await expect.poll(async () => (await agent.readContract(id)).people.at(-1).reminders).toBe(false);
  await press(page, `Link for ${buyer}`);
  await press(dialog, 'Send invitation');
  const [url] = (await waitForMail(app.product.mailFolder, buyer)).text.match(/http\S+\/link\/\w+/);
  await press(dialog, 'Copy link');
  await expectFilled(dialog, { 'Their link': url });
  expect(await (await fetch(url)).text()).toContain('Walt Ibarra');

  await press(dialog, 'Revoke');
  await see(dialog, /Their link is revoked/);
  expect((await fetch(url)).status).toBe(404);
});

test('parties are typed one after another, and those who can be are offered their introductions', async () => {
  const agent = await app.product.user('agent');
  const [buyer, seller, lender, revoked] = ['buyer', 'seller', 'lender', 'revoked'].map(uniqueEmail);
  const contract_id = await agent.createContract({
    side: 'both',
    loan_officer: 'Lou',
    loan_officer_email: lender,
    title_company_email: revoked,
    co_buyer_name: 'No Address',
  });
  const { person_id } = (await agent.readContract(contract_id)).people.find(({ email }) => email === revoked);
  for (const route of ['links', 'links/revoke'])
    await agent.post(`/contract/${route}`, { contract_id, person_id });

  const page = await app.openAs(agent, 'Agent', `/contract-details/${contract_id}/people`);
  for (const [Role, Name, Email] of [
    ['buyer', 'Bea', buyer],
    ['seller', 'Sal', seller],
  ]) {
    await expectFilled(page, { Role, Name: '' });
    await fill(page, { Name, Email });
    await user.keyboard('{Enter}');
    await find(page, 'heading', Name);
  }
  await see(page, 'Not yet introduced: Bea, Sal, Lou.');
  await see(page, 'Link revoked');
});

test("the other side's agent finds the contract under any role, and updates a step that someone else is editing", async () => {
  const [agent, other] = await Promise.all(['agent', 'other'].map((name) => app.product.user(name)));
  const id = await agent.createContract();
  await agent.post('/contract/people', {
    contract_id: id,
    role: 'other_agent',
    email: other.email,
    updates_steps: true,
  });

  let page;
  for (const role of ['Transaction Coordinator', 'Buyer', 'Agent']) {
    page = await app.openAs(other, role, '/');
    await find(page, 'table', 'Shared with you');
  }
  await follow(page, /4120 E Sample Rd/);
  await find(page, 'button', 'Add to calendar');
  await press(page, 'Update step 2');
  const dialog = part(page, 'dialog');
  await fill(dialog, { Status: 'Completed', Comments: 'Receipt sent.' });
  await agent.editContract(id, { steps: [{ step: 2, comments: 'Still waiting.' }] });
  app.expectFailedRequests(409);
  await press(dialog, 'Save');
  await see(page, 'Theirs: Still waiting.');
  await press(page, 'Save these choices');
  await gone(page, 'dialog');
  await see(page, /Still waiting\.\s+Receipt sent\./);
  expect((await agent.readContract(id)).steps[1]).toMatchObject({
    status: 'Completed',
    comments: 'Still waiting.\n\nReceipt sent.',
  });
});
