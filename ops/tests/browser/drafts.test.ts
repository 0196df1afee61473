import { afterAll, expect, test } from 'vitest';
import {
  chooseFromMenu,
  expectAccessible,
  fill,
  follow,
  PHONE,
  press,
  see,
  useBrowser,
} from '#ops/testing/browser.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

const smtp = await startSmtpServer();
afterAll(smtp.close);
const browser = useBrowser({
  now: '2027-03-03T17:00:00Z',
  env: { SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' },
});

const PEOPLE = [
  ['buyer', 'Ann Lee', 'ann@example.com', 'your dates from here to closing'],
  ['co_buyer', 'Cy Lee', 'cy@example.com', 'your dates from here to closing'],
  ['other_agent', 'Olga Diaz', 'olga@example.com', 'please confirm our dates'],
  ['loan_officer', 'Lou Park', 'lou@example.com', 'under contract'],
  ['title_company', 'Ibis Title', 'ibis@example.com', 'new contract'],
];

const received = (count) => expect.poll(() => smtp.received.length, { timeout: 20_000 }).toBe(count);

test("five introductions go in one action, and a step's completion brings a draft that is sent in two clicks", async () => {
  const agent = await browser.product.user('agent', { name: 'Dana Reyes' });
  const page = await browser.openAs(agent, 'Agent', '/today');
  await chooseFromMenu(page, 'Add Contract');
  await fill(page, {
    'Street Address': '88 W Example Ave',
    City: 'Tempe',
    State: 'AZ',
    'ZIP Code': '85281',
    'Acceptance Date': '2027-03-01',
    'Closing Date': '2027-04-09',
  });
  await press(page, 'Create Contract');
  await follow(page, 'Introductions');
  await follow(page, 'Add people');
  const form = page.getByRole('form', { name: 'Add a person' });
  for (const [Role, Name, Email] of PEOPLE) {
    await fill(form, { Role, Name, Email });
    await press(form, 'Add');
    await page.getByRole('heading', { name: Name }).waitFor();
  }
  const contract_id = page.url().split('/').at(-2);
  const { steps, version } = await agent.readContract(contract_id);
  const ownStep = {
    step_id: 'gift',
    title: 'Gift funds arrive',
    responsible: 'buyer',
    kind: 'deadline',
    audience: 'buyers',
    due_date: '2027-03-19',
  };
  expect(
    (await agent.put('/contract/steps', { contract_id, version, steps: [...steps, ownStep] })).status,
  ).toBe(200);

  await follow(page, 'Introductions');
  await press(page, 'Review: Ann Lee');
  await see(page.getByRole('dialog'), 'Hello Ann Lee,');
  await expectAccessible(page);
  await press(page, 'Back to the list');
  await expectAccessible(page);
  await press(page, 'Send 5 e-mails');
  await see(page, '5 e-mails are on their way.');
  await received(5);

  const links = new Set();
  for (const [role, name, email, subject] of PEOPLE) {
    const mail = smtp.received.find(({ recipients }) => recipients.join() === email);
    expect(mail.subject).toContain(subject);
    expect(mail.text).toContain(`Hello ${name},`);
    expect(mail.text).toMatch(/Inspection Completed\W+Due Thursday, Mar 11, 2027/);
    const [link] = mail.text.match(/http\S+\/link\/\w+/);
    links.add(link);
    for (const text of [mail.text, await (await fetch(link)).text()])
      expect(text.includes(ownStep.title), name).toBe(role.endsWith('buyer'));
  }
  expect(links.size).toBe(5);

  // A step that was due before the contract was entered would be old news, and bring no draft.
  await agent.editContract(contract_id, { steps: [{ step: 2, due_date: '2027-03-03' }] });
  await chooseFromMenu(page, 'Today');
  await page.getByRole('button', { name: /^Done: Open Escrow File/ }).click();
  const review = page.getByRole('button', { name: /^Review: Step completed/ });
  await review.waitFor();
  await expectAccessible(page);
  await review.click();
  await see(page.getByRole('dialog'), 'Hello Ann Lee,');
  await expectAccessible(page);
  await press(page.getByRole('dialog'), 'Send');
  await see(page, '“Step completed” is on its way to Ann Lee, Cy Lee.');
  await received(7);
  expect(
    smtp.received
      .slice(5)
      .map(({ recipients, subject }) => `${recipients} ${subject}`)
      .sort(),
  ).toEqual([
    'ann@example.com 88 W Example Ave: one more step is done',
    'cy@example.com 88 W Example Ave: one more step is done',
  ]);
  await review.waitFor({ state: 'detached' });
});

test("weekly updates, introductions and a step's draft can be used on a phone, in the dark", async () => {
  const agent = await browser.product.user('agent');
  const people = {
    side: 'buyer',
    buyer_email: 'a-buyer-with-a-rather-long-address@example.com',
    co_buyer_name: 'No Address',
  };
  const id = await agent.createContract(people);
  await agent.createContract({ ...people, address: '7 Elm St' });
  const page = await browser.openAs(agent, 'Agent', '/weekly-updates', { ...PHONE, colorScheme: 'dark' });
  await press(page, 'Review: 7 Elm St');
  await press(page, 'Edit');
  await page.getByRole('article').waitFor();
  await expectAccessible(page);
  await press(page, 'Back to the list');
  await expectAccessible(page);
  await page.goto(`/contract-introductions/${id}`);
  await page.getByRole('button', { name: 'Send 1 e-mail' }).waitFor();
  await expectAccessible(page);

  const fresh = await agent.createContract({ ...people, contract_acceptance_date: '2027-03-03' });
  await page.goto(`/contract-details/${fresh}`);
  const draft = page.getByRole('button', { name: 'Review draft: Earnest money reminder' });
  const done = page.getByRole('row').filter({ has: draft }).getByRole('button', { name: /done/i });
  const [left, right] = [await draft.boundingBox(), await done.boundingBox()];
  expect(left.x + left.width).toBeLessThanOrEqual(right.x);
});
