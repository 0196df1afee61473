import { expect, test } from 'vitest';
import { uniqueEmail } from '#ops/testing/product.ts';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  allText,
  check,
  eventually,
  expectFilled,
  field,
  fill,
  find,
  gone,
  part,
  press,
  see,
  uncheck,
  user,
} from '#web/testing/page.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const app = useApp({ now: '2027-03-03T16:00:00Z' });

const INSPECTION = { title: 'Home inspection', date: '2027-03-09', time: '10:00', minutes: 120 };

async function newDeal(fields = {}) {
  const agent = await app.product.user('agent', { name: 'Dana Reyes' });
  const [buyer, seller] = [await app.product.user('buyer'), await app.product.user('seller')];
  const contract_id = await agent.createContract({
    ...{
      side: 'buyer',
      buyer_name: 'Ann',
      buyer_email: buyer.email,
      seller_name: 'Bob',
      seller_email: seller.email,
    },
    ...fields,
  });
  const [ann, bob] = (await agent.readContract(contract_id)).people.map(({ person_id }) => person_id);
  return {
    ...{ agent, buyer, seller, contract_id, ann, bob },
    path: `/contract-details/${contract_id}`,
    book: async (more) =>
      (await agent.post('/contract/appointment', { contract_id, ...INSPECTION, ...more })).body,
    stored: async () => (await agent.get('/contract/appointments', { contract_id })).body.Items,
  };
}

test('booking the inspection says that it completes the step that asks for it, and does', async () => {
  const { agent, contract_id, path } = await newDeal();
  const page = await app.openAs(agent, 'Agent', path);
  await press(page, 'Book step 4: Home inspection');
  const form = part(page, 'form', 'Book an appointment');
  await see(form, /“Inspection Scheduled” is marked as done/);
  await fill(form, { Date: '2027-03-09', 'Time (Arizona)': '10:00' });
  await press(form, 'Book');
  await gone(page, 'form', 'Book an appointment');
  const { steps } = await agent.readContract(contract_id);
  expect(steps.slice(2, 4).map(({ status }) => status)).toEqual(['Completed', 'Not Started']);
});

test('a booking shows its mistakes, and is stored once with its new inspector though an answer is lost', async () => {
  const { agent, contract_id, path, stored } = await newDeal();
  const page = await app.openAs(agent, 'Agent', path);
  await press(page, 'Book step 4: Home inspection');
  const form = part(page, 'form', 'Book an appointment');
  expect((await field(form, 'Bob Seller')).checked).toBe(false);
  await press(form, 'Add an inspector');
  await press(form, 'Book');
  for (const error of ['Date is required', 'Time is required', 'Name is required']) await see(form, error);

  await fill(form, {
    Date: '2027-03-09',
    'Time (Arizona)': '10:00',
    Name: 'Walt',
    'E-mail': uniqueEmail('Walt'),
  });
  app.loseNextAnswer('POST /api/contract/appointment');
  await press(form, 'Book');
  await see(form, /did not confirm/);
  await press(form, 'Book');
  await gone(page, 'form', 'Book an appointment');

  const row = await find(page, 'button', /^Change appointment: Home inspection/);
  expect(row.textContent).toMatch(/Dana Reyes, Ann, Walt Tue, Mar 9, 10:00 AM – 1:00 PM.* At the property$/);
  expect(row.closest('tr').nextElementSibling.dataset.stepId).toBe('inspection');
  expect([(await stored()).length, (await agent.readContract(contract_id)).people.length]).toEqual([1, 3]);
  expect(all(page, 'button', /^Book step \d+: Home inspection/)).toEqual([]);
});

test('folded steps hide no form and nothing still to come, and an inspection is booked after its step is done', async () => {
  const { agent, contract_id, path, book, stored } = await newDeal();
  await agent.post('/contract/people', {
    contract_id,
    role: 'inspector',
    reminders: false,
    name: 'Walt',
    email: uniqueEmail('Walt'),
  });
  for (const { step_id } of (await agent.readContract(contract_id)).steps.slice(1, 4))
    await agent.patch('/contract/step', {
      contract_id,
      step_id,
      status: 'Completed',
      completed_on: '2027-03-02',
    });
  await book({ title: 'Roofer', date: '2027-03-02' });
  await book({ title: 'Radon test', date: '2027-03-02', time: '22:00', minutes: 1440 });
  const page = await app.openAs(agent, 'Agent', `${path}/people`);
  await find(page, 'link', 'Timeline');
  await user.keyboard('{Control>}k{/Control}');
  await fill(page, { 'Address, person, file number or action': 'book' });
  await find(page, 'option', 'Book an appointment');
  await user.keyboard('{Enter}');
  const form = part(page, 'form', 'Book an appointment');
  await press(form, 'Close');
  await gone(page, 'form', 'Book an appointment');
  await see(page, 'Radon test');
  expect(allText(page, 'Roofer')).toEqual([]);

  await press(page, 'Book appointment');
  await fill(form, { Place: 'Side gate' });
  await press(form, 'Home inspection');
  await fill(form, { Date: '2027-03-09', 'Time (Arizona)': '10:00' });
  await press(form, 'Book');
  await find(page, 'button', /^Change appointment: Home inspection Dana Reyes, Ann, Walt Tue/);
  expect((await stored()).at(-1)).toMatchObject({ minutes: 180, place: 'Side gate' });
  await press(page, 'Show 4 finished steps');
  await see(page, 'Roofer');
});

test('a wrong year is refused or shown, and what is booked after the fact says that nobody was invited', async () => {
  const { agent, path, book } = await newDeal();
  await book({ title: 'Signing', date: '2028-03-09' });
  const page = await app.openAs(agent, 'Agent', path);
  await see(page, 'Thu, Mar 9, 2028');
  await press(page, 'Book step 4: Home inspection');
  const form = part(page, 'form', 'Book an appointment');
  for (const year of ['0002', '0020', '0202']) {
    await fill(form, { Date: `${year}-03-02`, 'Time (Arizona)': '10:00' });
    expect(form().textContent).not.toMatch(/passed|must be/);
  }
  await fill(form, { Date: '2026-03-02' });
  app.expectFailedRequests(400);
  await press(form, 'Book');
  await eventually(() =>
    expect(form().textContent).toContain('Mar 02, 2026 is before the contract was accepted, on Mar 01, 2027'),
  );
  await fill(form, { Date: '2027-03-02' });
  await see(form, 'That time has passed, so nobody is invited.');
  expect(form().textContent).not.toContain('accepted');
  await press(form, 'Book');
  await find(page, 'button', /Home inspection No invitation: Dana Reyes, Ann Tue, Mar 2 ?, 10:00/);
});

test("a second editor's change is merged, and a clash is asked about with the typing kept", async () => {
  const { agent, path, ann, bob, book, stored } = await newDeal();
  const member = await app.product.user('coordinator', { name: 'Priya' });
  await agent.patch('/sub-users', { subscription_users: [member.email] });
  await member.post('/sub-users/start', { agent_email: agent.email });
  const ids = await book({ person_ids: [ann] });
  const page = await app.openAs(agent, 'Agent', path);
  await press(page, /^Change appointment/);
  const form = part(page, 'form', 'Appointment: Home inspection');
  await fill(form, { 'Time (Arizona)': '11:00', Place: 'Side gate' });
  await check(form, 'Dana Reyes Agent');
  await uncheck(form, 'Ann Buyer');

  await member.patch('/contract/appointment', {
    ...ids,
    date: '2027-03-25',
    time: '14:00',
    person_ids: [ann, bob],
  });
  await see(page, 'Thu, Mar 25');
  await expectFilled(form, { Place: 'Side gate' });
  app.expectFailedRequests(409);
  await press(form, 'Save');
  const dialog = part(page, 'dialog');
  await see(dialog, 'Theirs: 2:00 PM');
  await see(dialog, /^Priya saved a change/);
  await press(dialog, /^Save/);
  await gone(page, 'form', 'Appointment: Home inspection');
  expect(await stored()).toMatchObject([
    { date: '2027-03-25', time: '11:00', place: 'Side gate', people: [{ role: 'Agent' }, { name: 'Bob' }] },
  ]);
});

test('only its people see it, and the team sees who did not hear that it is cancelled', async () => {
  const { agent, buyer, seller, path, ann, bob, book } = await newDeal();
  await book({ person_ids: [ann] });
  for (const [title, date] of [
    ['Painter', '2027-03-02'],
    ['Movers', '2027-03-30'],
    ['Staging', '2027-03-09'],
  ])
    await book({ title, date, person_ids: [bob] });
  const { text } = await waitForMail(app.product.mailFolder, buyer.email);
  await fetch(text.match(/http\S+\/reminders\/stop\S+/)[0], { method: 'POST' });

  let page = await app.openAs(seller, 'Seller', path);
  const countdown = part(page, 'region', 'Countdown');
  await eventually(() =>
    expect(countdown().textContent).toMatch(/Your next appointmentStagingTue, Mar 9, 10:00 AM/),
  );
  expect([allText(page, 'Home inspection'), all(page, 'button', /appointment/i)]).toEqual([[], []]);

  page = await app.openAs(agent, 'Agent', path);
  await press(page, /^Change appointment: Home inspection/);
  await press(page, 'Cancel appointment');
  await press(part(page, 'dialog'), 'Cancel appointment');
  await see(page, /^Ann \(.*\) did not get the cancellation, so tell them yourself. This person has stopped/);

  page = await app.openAs(buyer, 'Buyer', path);
  await eventually(() =>
    expect(page.querySelector('tr s')?.closest('tr').textContent).toMatch(/Home inspection.*Cancelled/),
  );
  await see(part(page, 'region', 'Countdown'), 'Cancelled appointment');
});
