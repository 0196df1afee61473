import { fireEvent } from '@testing-library/dom';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { documentsOf } from '#ops/testing/documents.ts';
import { useApp } from '#web/testing/app.ts';
import {
  all,
  allText,
  check,
  chooseFromMenu,
  eventually,
  expectFilled,
  field,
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
import { smtpReply, startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';
import { composerOn, expectTicked, NOW, newDeal } from '../testing/deal.ts';

const smtp = await startSmtpServer();
const app = useApp({ now: NOW, env: { SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' } });
afterEach(() => {
  smtp.onRecipient = undefined;
});
afterAll(() => smtp.close());

const TYPED = 'The keys are at the office.';
const SEND = 'POST /api/contract/message';

/** The composer, opened from the header, with a text for Bea. */
async function writing() {
  const deal = await newDeal(app);
  const page = await app.openAs(deal.agent, 'Agent', deal.path);
  const composer = composerOn(page);
  await press(page, 'Write');
  await check(composer, 'Bea Buyer');
  await fill(composer, { Message: TYPED });
  return { ...deal, page, composer };
}

test('a list that lacks dates says so to its writer and its reader', async () => {
  const { agent, path } = await newDeal(app, undefined, { plan: 'texas', state: 'TX', zipcode: '78701' });
  const page = await app.openAs(agent, 'Agent', path);
  const composer = composerOn(page);
  await press(page, 'Write');
  await check(composer, 'Bea Buyer');
  await fill(composer, { Message: '{{deadlines}}' });
  await see(composer, 'It lacks dates that are still needed from the signed contract.');
  await see(part(composer, 'article', 'As Bea will see it'), /^More dates will follow/);
});

test('each reader has a preview of their own, and Ctrl+Enter sends what it shows', async () => {
  const { page, composer, buyer, agent } = await writing();
  await check(composer, 'Lou Loan Officer');
  await fill(composer, {
    Subject: '{{address}}: keys',
    Message: '{{greeting}}\n\n<b>Keys</b> on {{closing_date}}',
  });
  const forBea = part(composer, 'article', 'As Bea will see it');
  for (const text of [
    'Dana Reyes via Closing Countdown',
    agent.email,
    '4120 E Sample Rd: keys',
    'Hello Bea,',
    '<b>Keys</b> on Friday, Apr 9, 2027',
    'Beware of wire fraud',
  ])
    await see(forBea, text);
  await press(composer, 'Lou');
  await see(part(composer, 'article', 'As Lou will see it'), 'Hello Lou,');

  await user.keyboard('{Control>}{Enter}{/Control}');
  await see(page, 'Your message is on its way to Bea and Lou.');
  await follow(page, 'See it');
  await eventually(() => expect(allText(page, 'Sent')).toHaveLength(2));
  expect(smtp.received.find(({ to }) => to === buyer).text).toContain('<b>Keys</b> on Friday, Apr 9, 2027');
  await press(page, 'Write');
  await expectFilled(composer, { Message: '{{greeting}}\n\n' });
});

test('a template brings its readers, but asks before it replaces typing, and leaves chosen readers alone', async () => {
  const { agent, path } = await newDeal(app);
  const page = await app.openAs(agent, 'Agent', path);
  const composer = composerOn(page);
  await press(page, 'Write');
  await fill(composer, { Template: 'Introduction to the lender' });
  await expectTicked(page, ['Lou Loan Officer']);
  await fill(composer, { Message: TYPED, Template: 'Closing week' });
  await press(composer, 'Keep my text');
  await expectFilled(composer, { Message: TYPED, Template: 'lender-introduction' });
  await fill(composer, { Template: 'Closing week' });
  await press(composer, 'Replace it');
  await expectFilled(composer, { Subject: '{{address}}: closing is {{closing_date}}' });
  await expectTicked(page, ['Bea Buyer']);
  await press(composer, 'Close');

  await follow(page, 'People');
  await press(page, /^Write to Lou/);
  await fill(composer, { Template: 'Weekly update' });
  await expectFilled(composer, { Subject: '{{address}}: your weekly update' });
  await expectTicked(page, ['Lou Loan Officer']);
});

test('nothing is sent with no reader, or with only the greeting', async () => {
  const { agent, path, messages } = await newDeal(app);
  const page = await app.openAs(agent, 'Agent', path);
  await press(page, 'Write');
  await press(composerOn(page), 'Send');
  await see(part(page, 'group', 'To'), 'Choose whom to write to');
  await check(page, 'Bea Buyer');
  await press(composerOn(page), 'Send');
  await see(page, 'Message is required');
  expect(await messages()).toEqual([]);
});

test('an empty field, a hidden document and wiring instructions are named where they are, and lose nothing', async () => {
  app.expectFailedRequests(400);
  const { composer, agent, contract_id, messages } = await writing();
  await documentsOf(app.product, agent, contract_id).upload('Made up', {
    name: 'Fees.txt',
    audience: 'team',
  });
  await fill(composer, { Subject: 'File {{escrow_number}}' });
  await find(composer, 'textbox', 'Subject', { description: /^\{\{escrow_number\}\} is empty for Bea/ });
  await press(composer, 'Attach documents');
  await check(composer, 'Fees.txt');
  await see(part(composer, 'group', 'Documents to attach'), /^Bea may not see “Fees.txt”/);

  const wiring = 'Routing number 021000021, account 123456789012';
  await uncheck(composer, 'Fees.txt');
  await fill(composer, { Subject: 'Funds', Message: wiring });
  await press(composer, 'Send');
  await see(part(composer, 'alert'), /wiring instructions/);
  await expectFilled(composer, { Message: wiring });
  expect(await messages()).toEqual([]);
});

test('typing outlasts Escape and a reload, is offered from elsewhere on the contract, and ends at logout', async () => {
  const { page, composer, path } = await writing();
  fireEvent(composer(), new Event('cancel'));
  await see(page, 'Your unsent message is kept in this tab.');

  await app.reload(`${path}/people`);
  await press(page, /^Write to Lou/);
  await expectTicked(page, ['Lou Loan Officer']);
  await press(composer, `Continue: ${TYPED}`);
  await expectFilled(composer, { Message: TYPED });
  await expectTicked(page, ['Bea Buyer']);
  await press(composer, 'Close');

  expect(JSON.stringify({ ...sessionStorage })).toContain(TYPED);
  await chooseFromMenu(page, 'Logout');
  await eventually(() => expect(sessionStorage).toHaveLength(0));
});

test('a double click sends one message, and so does a retry after a lost answer and a reload', async () => {
  const { page, composer, messages, path } = await writing();
  const button = await find(composer, 'button', 'Send');
  fireEvent.click(button);
  fireEvent.click(button);
  await gone(page, 'dialog');
  expect(await messages()).toHaveLength(1);

  await press(page, 'Write');
  await check(composer, 'Bea Buyer');
  await fill(composer, { Message: 'A second' });
  app.loseNextAnswer(SEND);
  await press(composer, 'Send');
  await see(composer, /^The server did not confirm this/);
  await app.reload(path);
  await press(page, 'Write');
  await press(composer, 'Send');
  await see(page, /^Your message is on its way/);
  expect(await messages()).toHaveLength(2);
});

test('a change after a lost answer is not sent until the writer has heard that the first try went', async () => {
  app.expectFailedRequests(409);
  const { page, composer, messages } = await writing();
  app.loseNextAnswer(SEND);
  await press(composer, 'Send');
  await see(composer, /^The server did not confirm this/);
  await fill(composer, { Message: 'Changed' });
  await press(composer, 'Send');
  await see(composer, /^Your earlier try was sent after all/);
  expect(await messages()).toMatchObject([{ body: TYPED }]);
  await press(composer, 'Send');
  await gone(page, 'dialog');
  expect(await messages()).toMatchObject([{ body: 'Changed' }, { body: TYPED }]);
});

test('a reader whom a colleague removes is named, and the text stays', async () => {
  const { page, composer, agent, contract_id, idOf, messages } = await writing();
  await check(composer, 'Lou Loan Officer');
  await agent.post('/contract/people/remove', { contract_id, person_id: idOf('Lou') });
  await see(composer, 'Lou is no longer on the contract. Untick them to go on');
  await user.click(await field(composer, 'Lou Removed'));
  await press(composer, 'Send');
  await gone(page, 'dialog');
  expect(await messages()).toMatchObject([{ body: TYPED, readers: [{ name: 'Bea' }] }]);
});

test('a reader who cannot be mailed is left to be copied once the others are sent', async () => {
  const { page, composer, messages } = await writing();
  await see(composer, 'Tess has no e-mail address.');
  await check(composer, 'Tess Title Company');
  await press(composer, 'Send to 1 of 2');
  await see(composer, 'Your message is on its way to Bea. It has not gone to Tess.');
  await expectTicked(page, ['Tess Title Company']);
  await press(part(composer, 'group', 'Send it yourself to Tess'), 'Copy');
  await see(composer, /^The text is copied/);
  expect(await messages()).toMatchObject([
    { readers: [{ name: 'Tess', status: 'copied' }] },
    { readers: [{ name: 'Bea' }] },
  ]);
});

test('at the daily limit the message can still be copied', async () => {
  app.expectFailedRequests(429);
  const { composer, send } = await writing();
  const clipboard = vi.spyOn(navigator.clipboard, 'writeText');
  for (let count = 0; count < 10; count++) await send(['Bea']);
  await press(composer, 'Send');
  await see(part(composer, 'alert'), /^Today's limit on messages/);
  await press(part(composer, 'group', 'Send it yourself to Bea'), 'Copy');
  await eventually(() => expect(clipboard).toHaveBeenCalledWith(expect.stringContaining(TYPED)));
});

test('a step starts with whoever it is up to, from the timeline and from Today, and a to-do lends no words', async () => {
  const { agent, path, contract_id } = await newDeal(app);
  const step = (await agent.readContract(contract_id)).steps.find(
    ({ responsible }) => responsible === 'lender',
  );
  await agent.editContract(contract_id, { steps: [{ step: step.step, due_date: '2027-03-11' }] });
  await agent.post('/contract/todo', { contract_id, title: 'Ask about the divorce' });
  const page = await app.openAs(agent, 'Agent', path);
  const composer = composerOn(page);
  await press(page, `Write about step ${step.step}`);
  await expectTicked(page, ['Lou Loan Officer']);
  await see(composer, `4120 E Sample Rd: ${step.title}`);

  await app.goTo('/today');
  (await find(page, 'link', new RegExp(step.title))).focus();
  await user.keyboard('w');
  await expectTicked(page, ['Lou Loan Officer']);
  await expectFilled(composer, { 'About the step': step.step_id });
  await press(composer, 'Close');
  await press(page, /^Write: Ask about the divorce/);
  await expectFilled(composer, { Subject: '{{address}}', Message: '{{greeting}}\n\n' });
});

test('Ctrl+K writes, and cancelling a contract offers its template', async () => {
  const { agent, contract_id } = await newDeal(app);
  const page = await app.openAs(agent, 'Agent', `/cancel-contract/${contract_id}`);
  await fill(page, { Reason: 'Financing', 'What became of the earnest money?': 'Not settled yet' });
  await press(page, 'Cancel contract');
  await press(page, 'Write to them');
  await expectTicked(page, ['Bea Buyer', 'Lou Loan Officer', 'Tess Title Company']);
  await see(page, '4120 E Sample Rd: the contract is cancelled');
  await uncheck(page, 'Tess Title Company');
  await press(composerOn(page), 'Send');
  await gone(page, 'button', 'Write to them');

  await user.keyboard('{Control>}k{/Control}');
  await fill(page, { 'Address, person, file number or action': 'write a mess' });
  await user.keyboard('{Enter}');
  await eventually(composerOn(page));
});

test('the signature is changed without leaving the message', async () => {
  const { page, composer } = await writing();
  await press(composer, 'Change signature');
  await fill(page, { 'Your signature': 'Dana, at Sample Realty' });
  await press(page, 'Save signature');
  await press(part(page, 'dialog', 'Signature'), 'Close');
  await see(part(composer, 'article'), 'Dana, at Sample Realty');
  await expectFilled(composer, { Message: TYPED });
});

test('in a long list, the readers who came with the message are shown alone until more are wanted', async () => {
  const { agent, contract_id, path } = await newDeal(app);
  await agent.post('/contract/people', {
    contract_id,
    role: 'seller',
    name: 'Sal',
    email: 'sal@example.com',
  });
  const page = await app.openAs(agent, 'Agent', `${path}/people`);
  await press(page, /^Write to Lou/);
  await expectTicked(page, ['Lou Loan Officer']);
  expect(all(composerOn(page), 'checkbox')).toHaveLength(1);
  await press(page, 'Add readers');
  await check(page, 'Sal Seller');
  await see(page, /^On the other side of the deal: Sal/);
});

test('the text can be saved as a template of the team', async () => {
  const { page, composer, agent, contract_id } = await writing();
  await press(composer, 'Save as template');
  await fill(page, { Name: 'Keys', 'Who can use it': "Dana Reyes's team" });
  await press(page, 'Save template');
  await gone(page, 'dialog', 'Save as template');
  const { Items } = (await agent.get('/templates', { contract_id })).body;
  const saved = Items.find(({ name }) => name === 'Keys');
  expect(saved).toMatchObject({ scope: 'team', subject: '{{address}}', body: TYPED });
  await expectFilled(composer, { Template: saved.template_id, Message: TYPED });
});

test('a failure shows on Today without a reload, can be written again, and is dismissed', async () => {
  const { agent, buyer, send } = await newDeal(app);
  smtp.onRecipient = (address) => address === buyer && Promise.reject(smtpReply(550, 'No such user'));
  const page = await app.openAs(agent, 'Agent', '/today');
  await find(page, 'heading', /^Overdue/);
  await send(['Bea', 'Lou']);
  await see(page, /^Your message “News” \(4120 E Sample Rd\) was not delivered to Bea\. .*No such user/);

  await follow(page, 'News');
  await press(page, 'Write again to Bea');
  await expectTicked(page, ['Bea Buyer']);
  await expectFilled(composerOn(page), { Subject: 'News', Message: '{{greeting}} All is well.' });
  await press(composerOn(page), 'Close');
  await press(page, 'Dismiss: News');
  await gone(page, 'region', 'Messages not delivered');
  await see(page, 'Failed');
});

test('a copy that the mail server puts off shows as delayed', async () => {
  const { agent, buyer, send, path, messages } = await newDeal(app);
  smtp.onRecipient = (address) => address === buyer && Promise.reject(smtpReply(451, 'Try later'));
  await send(['Bea']);
  await eventually(async () => expect((await messages())[0].readers[0].status).toBe('delayed'));
  const page = await app.openAs(agent, 'Agent', `${path}/messages`);
  await see(page, 'Your message “News” has not gone to Bea yet. We keep trying.');
  await see(page, 'Delayed');
});

test('a broker reads the messages and their text in History but cannot write, and a buyer can do neither', async () => {
  const agent = await app.product.user('agent');
  const broker = await app.product.user('broker');
  const { brokerage_id } = (await broker.post('/brokerage', { name: 'Sample Realty' })).body;
  await broker.post('/brokerage/invite', { email: agent.email });
  await agent.post('/brokerage/join', { brokerage_id });
  const { buyer, path, send } = await newDeal(app, agent);
  await send(['Bea']);

  const page = await app.openAs(broker, 'Agent', `${path}/messages`);
  await see(page, 'Sent');
  await user.click(allText(page, buyer)[0]);
  await see(page, /^Hello Bea, All is well\./);
  await follow(page, 'History');
  await see(page, 'As sent');
  const folded = allText(page, 'As sent')[0].closest('details');
  expect([folded.open, folded.textContent]).toEqual([
    false,
    expect.stringContaining('Hello Bea, All is well.'),
  ]);
  await follow(page, 'People');
  await find(page, 'link', buyer);
  expect(all(page, 'button', /^Write/)).toEqual([]);

  await app.openAs(await app.product.user(buyer), 'Buyer', `${path}/messages`);
  await find(page, 'link', 'Timeline');
  expect([...all(page, 'link', 'Messages'), ...all(page, 'button', /^Write/)]).toEqual([]);
});
