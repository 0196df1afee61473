import { afterAll, expect, test } from 'vitest';
import { uniqueEmail } from '#ops/testing/product.ts';
import { messageOf, turnOn } from '#ops/tests/messages/testing/drafts.ts';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  arriveAt,
  eventually,
  expectFilled,
  fill,
  find,
  follow,
  gone,
  part,
  partWith,
  press,
  see,
  uncheck,
} from '#web/testing/page.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

const smtp = await startSmtpServer();
afterAll(smtp.close);
const app = useApp({
  now: '2027-03-10T18:00:00Z',
  env: { SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' },
});

const mailTo = (email) => smtp.received.filter(({ recipients }) => recipients.includes(email));
const expectMail = (email, mails) => eventually(() => expect(mailTo(email)).toMatchObject(mails));

async function newOffice() {
  const [agent, coordinator] = [
    await app.product.user('agent', { name: 'Dana Reyes' }),
    await app.product.user('coordinator'),
  ];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  async function newDeal(fields = {}) {
    const buyer = uniqueEmail('buyer');
    const contract_id = await agent.createContract({
      side: 'buyer',
      buyer_name: 'Ann Lee',
      buyer_email: buyer,
      ...fields,
    });
    const complete = (step_id) =>
      agent.patch('/contract/step', { contract_id, step_id, status: 'Completed' });
    return { contract_id, buyer, complete };
  }
  return { agent, coordinator, newDeal };
}

const dialog = part(document.body, 'dialog');
const REVIEW = /^Review: Step completed/;

test('a draft on Today can be edited before it goes', async () => {
  const { agent, newDeal } = await newOffice();
  const { buyer, complete } = await newDeal();
  await complete('inspection');
  const page = await app.openAs(agent, 'Agent', '/today');
  await press(page, REVIEW);
  await see(dialog, /another step: “Inspection Completed”/);
  await press(dialog, 'Edit');
  await fill(dialog, { Subject: 'Good news' });
  await press(dialog, /^Send/);
  await expectMail(buyer, [{ subject: 'Good news' }]);
  await gone(page, 'button', REVIEW);
});

test('Today puts the draft whose day is nearest first', async () => {
  const { agent, newDeal } = await newOffice();
  const old = await newDeal({ address: '1 Old St' });
  await agent.patch('/contract/step', {
    contract_id: old.contract_id,
    step_id: 'inspection',
    status: 'Completed',
    completed_on: '2027-03-04',
  });
  await newDeal({ address: '2 Soon St', contract_acceptance_date: '2027-02-01', closing_date: '2027-03-12' });
  await (await newDeal({ address: '3 Fresh St' })).complete('inspection');
  const page = await app.openAs(agent, 'Agent', '/today');
  await eventually(() =>
    expect(
      all(page, 'button', /^Review: /).map((button) => button.getAttribute('aria-label').split(', ')[1]),
    ).toEqual(['3 Fresh St', '2 Soon St', '1 Old St']),
  );
});

test('of two people with one draft open, the second is told who sent it', async () => {
  const { agent, coordinator, newDeal } = await newOffice();
  const { buyer, complete } = await newDeal();
  await complete('inspection');
  const [draft] = (await agent.get('/drafts')).body.Items;
  const page = await app.openAs(coordinator, 'Transaction Coordinator', '/today');
  await press(page, REVIEW);
  app.expectFailedRequests(409);
  app.intercept('POST /api/contract/message', (_, forward) =>
    agent.post('/contract/message', messageOf(draft)).then(() => forward()),
  );
  await press(dialog, 'Send');
  await see(dialog, `This draft was already sent by ${agent.email}`);
  await gone(dialog, 'button', 'Send');
  await expectMail(buyer, [{}]);
});

test('someone who is removed with a draft open can no longer see or send it', async () => {
  const { agent, coordinator, newDeal } = await newOffice();
  await (await newDeal()).complete('inspection');
  const page = await app.openAs(coordinator, 'Transaction Coordinator', '/today');
  await press(page, REVIEW);
  await find(dialog, 'article');
  app.expectFailedRequests(403);
  await agent.patch('/sub-users', { subscription_users: [] });
  await gone(page, 'button', REVIEW);
  await gone(page, 'button', 'Send');
  await gone(page, 'article');
});

test('a draft that will go by itself says so at its step and under Messages, and can be stopped', async () => {
  const { agent, newDeal } = await newOffice();
  const { contract_id, complete } = await newDeal();
  await turnOn(agent, agent.email, 'step-completed');
  const page = await app.openAs(agent, 'Agent', `/contract-details/${contract_id}`);
  await find(page, 'link', 'Messages');
  await complete('inspection');
  await find(page, 'button', 'Goes by itself: Step completed');
  await follow(page, 'Messages');
  await see(page, /^Goes by itself from Dana Reyes on Wed, Mar 10 at about 11:1\d AM/);
  await press(page, /^Review or stop/);
  await press(dialog, 'Stop and discard');
  await see(page, '“Step completed” is discarded.');
  expect((await agent.get('/drafts')).body.Items).toEqual([]);
});

test('introductions are unticked, given another template or edited, and one that fails holds up nobody', async () => {
  const { agent, newDeal } = await newOffice();
  const [seller, lender, title] = ['seller', 'lender', 'title'].map(uniqueEmail);
  const { contract_id, buyer } = await newDeal({
    co_buyer_name: 'No Address',
    seller_name: 'Bo Chen',
    seller_email: seller,
    loan_officer: 'Lou Park',
    loan_officer_email: lender,
    title_company: 'Ibis Title',
    title_company_email: title,
  });
  const page = await app.openAs(agent, 'Agent', `/contract-details/${contract_id}/people`);
  await follow(page, 'Introductions');
  await see(page, 'No Address has no e-mail address');
  await expectFilled(page, {
    'Template for Ann Lee': 'buyer-introduction',
    'Template for Bo Chen': 'invitation',
  });
  await see(partWith(page, 'listitem', 'Bo Chen'), "They are the other side's client");
  await fill(page, { 'Template for Ibis Title': 'Invitation' });
  await press(page, 'Review: Lou Park');
  await press(dialog, 'Edit');
  await fill(dialog, { Subject: 'Escrow {{escrow_number}}' });
  await see(dialog, /escrow_number}} is empty for Lou Park/);
  await press(dialog, 'Back to the list');

  app.expectFailedRequests(400);
  app.loseNextAnswer('POST /api/contract/message');
  await press(page, 'Send 3 e-mails');
  await see(page, /^Not sent\. \{\{escrow_number}} is empty for Lou Park/);
  await see(partWith(page, 'listitem', 'Ann Lee'), 'Sent Wed, Mar 10 by Dana Reyes');
  await press(page, 'Review: Lou Park');
  await press(dialog, 'Edit');
  await fill(dialog, { Subject: 'Hello, Lou' });
  await press(dialog, 'Back to the list');
  await press(page, 'Send 1 e-mail');
  await expectMail(lender, [{ subject: 'Hello, Lou' }]);
  await expectMail(title, [{ subject: expect.stringContaining('your link to the closing timeline') }]);
  await expectMail(buyer, [{ subject: expect.stringContaining('your dates from here to closing') }]);
  expect(mailTo(seller)).toEqual([]);
  await follow(page, 'Back to Contract');
  await follow(page, 'People');
  await see(partWith(page, 'listitem', 'Lou Park'), 'Invited');
  await follow(page, 'Introductions');
  await find(page, 'checkbox', 'Send: Bo Chen');
});

test('introductions with nobody to introduce lead to People', async () => {
  const agent = await app.product.user('agent');
  const id = await agent.createContract();
  await follow(await app.openAs(agent, 'Agent', `/contract-introductions/${id}`), 'Add people');
  await arriveAt(`/contract-details/${id}/people`);
});

test('weekly updates say how many will go, leave out a quiet file, and send only what was asked about', async () => {
  const { agent, coordinator, newDeal } = await newOffice();
  const couple = await newDeal({ address: '1 Elm St', co_buyer_email: uniqueEmail('co-buyer') });
  const [unticked, quiet] = [await newDeal({ address: '2 Elm St' }), await newDeal({ address: '3 Elm St' })];
  await agent.post('/contracts/client-reminders', { contract_ids: [quiet.contract_id], on: false });
  await agent.createContract({ address: '4 Elm St' });
  const page = await app.openAs(coordinator, 'Transaction Coordinator', '/today');
  await follow(page, 'Weekly updates');
  await see(page, 'Client reminders are off for this contract');
  await see(page, 'The contract names none of our clients');
  await find(page, 'button', 'Send 3 e-mails');
  await press(page, 'Review: 1 Elm St');
  await press(dialog, 'Next');
  await uncheck(dialog, 'Send this one');
  await press(dialog, 'Back to the list');
  await press(page, 'Send 2 e-mails');
  const late = await newDeal({ address: '5 Elm St' });
  await see(page, '5 Elm St');
  await press(dialog, 'Send them');
  await see(page, '2 e-mails are on their way.');
  await see(partWith(page, 'listitem', '1 Elm St'), 'Sent Wed, Mar 10 by Sam Sample');
  await expectMail(couple.buyer, [{ subject: '1 Elm St: your weekly update' }]);
  for (const { contract_id } of [unticked, quiet, late])
    expect((await agent.get('/contract/messages', { contract_id })).body.Items).toEqual([]);
});
