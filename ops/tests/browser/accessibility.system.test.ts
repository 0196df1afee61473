// Walks every screen, and the dialogs and error states that they lead to. Each is checked twice: on a desktop in the
// light theme, and on a phone in the dark one. The forms that hold Stripe's or Mapbox's parts are checked in their journeys.

import { buffer } from 'node:stream/consumers';
import PdfDocument from 'pdfkit';
import { matchPath } from 'react-router-dom';
import { beforeAll, expect, test } from 'vitest';
import { appCode, enrol } from '#command-api/identity/testing/authenticator.ts';
import { seal } from '#event-store/chain.ts';
import { sampleContract } from '#ops/demo/sample-contract.ts';
import { accessibilityFaults } from '#ops/testing/axe.ts';
import { DESKTOP, field, fill, follow, logIn, PHONE, press, see, useBrowser } from '#ops/testing/browser.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { tamper } from '#ops/verify/testing/tamper.ts';
import { ROUTES } from '#web/app/routes.ts';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';

const now = '2027-03-10T19:00:00.000Z';
// The log is in Postgres, for SQL to alter.
const browser = useBrowser({ now, env: { SUPPORT_EMAIL: 'support@example.com', EVENTSTORE_URL: undefined } });

const REDIRECTS = ['/logout', '/contract-people/:id'];
const CHECKED_IN_JOURNEYS = ['/sub/payment/:id', '/sub/card/:id'];
const TEXAS = { address: '12 Example St', city: 'Austin', state: 'TX', zipcode: '78701' };

const checkedPaths = new Set();
let broker, agent, coordinator, buyer, otherAgent, invitee;
let deal, blanks, unplanned, closed, cancelled, deleted, orphaned;

/** Opens a browser for one person, with `check` for the state that it is in and `visit` for a screen as it loads. */
async function walkAs(user?, role = 'Agent', options = {}) {
  const start = '/robots.txt';
  const page = await (user ? browser.openAs(user, role, start, options) : browser.open(start));
  const devTools = await page.context().newCDPSession(page);
  const requests = new Set();
  page.on('request', (request) => request.url().endsWith('/api/live') || requests.add(request));
  for (const end of ['requestfinished', 'requestfailed']) page.on(end, (request) => requests.delete(request));
  const isLoading = async () => (await page.getByText('Loading...').count()) + requests.size > 0;

  async function check(state, { atEnd = false } = {}) {
    await expect.poll(isLoading).toBe(false);
    checkedPaths.add(new URL(page.url()).pathname);
    for (const [{ viewport, hasTouch = false }, colorScheme] of [
      [PHONE, 'dark'],
      [DESKTOP, 'light'],
    ]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await devTools.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch });
      if (atEnd) await page.evaluate('scrollTo(0, document.documentElement.scrollHeight)');
      expect.soft(await accessibilityFaults(page), `${state}, at ${viewport.width} px`).toEqual([]);
    }
  }

  async function load(path) {
    requests.clear();
    await page.goto(path);
  }

  function moveTo(path) {
    history.pushState(null, '', path);
    dispatchEvent(new PopStateEvent('popstate'));
  }

  /** Moves inside the app, which spares loading it and axe again. `text` tells that the screen is the one meant. */
  async function open(path, text?) {
    if (page.url().endsWith(start)) await load(path);
    else {
      // By way of an empty page, so that nothing of the last screen is left.
      await page.evaluate(moveTo, '/nowhere');
      await see(page, 'Page Not Found');
      await page.evaluate(moveTo, path);
      await page.getByText('Page Not Found', { exact: true }).waitFor({ state: 'detached' });
    }
    await (text ? see(page, text) : page.getByRole('main').getByRole('heading').first().waitFor());
  }

  async function visit(path, text?) {
    await open(path, text);
    await check(path);
  }

  return { page, load, open, visit, check };
}

async function must(reply) {
  const { status, body } = await reply;
  expect(status, JSON.stringify(body)).toBeLessThan(300);
  return body;
}

async function fillFile(contract_id) {
  const { steps, version } = await agent.readContract(contract_id);
  const required = steps.with(0, { ...steps[0], document: 'required' });
  await must(agent.put('/contract/steps', { contract_id, version, steps: required }));
  const amendment = {
    closing_date: '2027-04-16',
    sale_price: 445000,
    signed_on: '2027-03-09',
    reason: 'Late',
  };
  const amended = await agent.readContract(contract_id);
  await must(agent.post('/contract/amendment', { contract_id, version: amended.version, ...amendment }));
  // Step 6 is left behind by this, and offers its new date.
  await agent.editContract(contract_id, {
    steps: [
      { step: 3, status: 'Not required', comments: 'Waived', internal_note: 'Vacant' },
      { step: 5, status: 'Completed', completed_on: '2027-03-07' },
    ],
  });
  for (const person of [
    { role: 'other_agent', email: otherAgent.email, updates_steps: true },
    { role: 'inspector', name: 'Walt Ibarra', email: 'walt@example.com', phone: '4805550141' },
  ])
    await must(agent.post('/contract/people', { contract_id, ...person }));

  await must(agent.post('/contract/note', { contract_id, text: 'Called the lender' }));
  for (const todo of [{ title: 'Order the sign', due_date: '2027-03-09' }, { title: 'Buy a gift' }])
    await must(agent.post('/contract/todo', { contract_id, ...todo }));

  const file = documentsOf(browser.product, agent, contract_id);
  const pdf = new PdfDocument();
  pdf.text('Made-up offer').end();
  const { document_id } = await file.upload(await buffer(pdf), { audience: 'everyone' });
  await file.upload('wrong', { name: 'Wrong.pdf', document_id });
  await must(file.withdraw(document_id, 2));
  await must(agent.patch('/contract/document', { contract_id, document_id, audience: 'everyone' }));
  const seen = await agent.readContract(contract_id);
  await must(broker.post('/contract/review', { contract_id, version: seen.version, note: 'In order' }));
}

beforeAll(async () => {
  const { product } = browser;
  const names = ['broker', 'agent', 'coordinator', 'buyer', 'other', 'invitee', 'former'];
  let former;
  [broker, agent, coordinator, buyer, otherAgent, invitee, former] = await Promise.all(
    names.map((name) => product.user(name)),
  );
  const { brokerage_id } = await must(broker.post('/brokerage', { name: 'Sample Realty' }));
  for (const { email } of [agent, former, invitee]) await must(broker.post('/brokerage/invite', { email }));
  for (const member of [agent, former]) await must(member.post('/brokerage/join', { brokerage_id }));
  await must(agent.patch('/sub-users', { subscription_users: [coordinator.email] }));
  await invitee.createContract({ address: '1 Open St' });
  orphaned = await former.createContract({ address: '2 Kept St' });
  await must(broker.post('/brokerage/leave', { brokerage_id, email: former.email }));

  const bought = {
    buyer_name: 'Bea Sample',
    buyer_email: buyer.email,
    sale_price: 450000,
    earnest_money: 5000,
  };
  deal = await agent.createContract({ ...bought, seller_name: 'Sal', seller_email: 'typo@example.com' });
  await fillFile(deal);
  blanks = await agent.createContract({ ...TEXAS, plan: 'texas' });
  unplanned = await agent.createContract({ ...TEXAS, address: '3 Short St', closing_date: '2027-03-09' });
  closed = await agent.createContract({ ...bought, address: '4 Done St', closing_date: '2027-03-09' });
  const { steps } = await agent.readContract(closed);
  await agent.editContract(closed, {
    steps: steps
      .slice(1)
      .map(({ step_id }) => ({ step_id, status: 'Completed', completed_on: '2027-03-09' })),
  });
  cancelled = await agent.createContract({ ...bought, address: '5 Fallen St' });
  await must(
    agent.post('/contract/cancel', { contract_id: cancelled, reason: 'title', earnest_money: 'buyer' }),
  );
  deleted = await agent.createContract({ address: '6 Twice St', sale_price: 1000 });
  await must(
    agent.patch('/contract/archive', { contract_id: deleted, contract_archive_notes: 'Entered twice' }),
  );
  await product.product.remind(now);
  const { people } = await agent.readContract(deal);
  const person_ids = people.filter(({ role }) => role === 'buyer').map(({ person_id }) => person_id);
  const visit = { contract_id: deal, title: 'Roof check', date: '2027-03-11', time: '10:00', minutes: 60 };
  await must(agent.post('/contract/appointment', { ...visit, person_ids }));
});

const LONG = { timeout: 600_000 };

test('what a visitor sees', LONG, async () => {
  const { page, load, open, visit, check } = await walkAs();
  await visit('/no/such/page', 'Page Not Found');
  for (const path of ['/', '/login', '/forgot-password', '/reset-password', '/confirm-signup/a@example.com'])
    await visit(path);

  await open('/about');
  for (const question of await page.locator('summary').all()) await question.click();
  await check('About, unfolded');

  await open('/signup');
  await press(page, 'Register');
  await see(page, /required/);
  await check('Register, with mistakes');

  await open('/contact');
  await press(page, 'Send Message');
  await see(page, 'Name is required');
  await check('Contact, with mistakes');

  await open('/calculator');
  await fill(page, { Rule: 'fl.prior', 'Start Date': '2027-06-01', Days: '1' });
  await see(page, /Memorial Day/);
  await check('the calculator, with an answer');

  await open('/api-reference#get-contract-history');
  await see(page, 'Link to this route');
  await check('the API reference, with a route open');

  await page.context().setOffline(true);
  await see(page, 'You are offline.');
  await check('offline');
  await page.context().setOffline(false);

  const { text } = await waitForMail(browser.product.mailFolder, 'typo@example.com');
  await load(text.match(/\/reminders\/not-me\S+/)[0]);
  await check('the page behind "not me"');
  await press(page, 'This is not me');
  await see(page, 'Thank you for telling us');

  const { people } = await agent.readContract(deal);
  const { person_id } = people.find(({ email }) => email === buyer.email);
  const { url } = await must(agent.post('/contract/links', { contract_id: deal, person_id }));
  await load(url);
  await see(page, 'Your next step');
  await check("a client's link");
});

test("what an agent sees of the day's work", LONG, async () => {
  const { page, open, visit, check } = await walkAs(agent);
  for (const path of ['/', '/closed-contracts', '/cancelled-contracts', '/deleted-contracts', '/landing'])
    await visit(path);

  await visit('/today', 'Dates Needed');
  await page.keyboard.press('Control+k');
  await check('the actions');
  await page.keyboard.type('4120');
  await see(page, '1 contract');
  await check('the search');
  await page.keyboard.press('Escape');
  await page.getByLabel('Select Buy a gift, 4120 E Sample Rd').check();
  // Anywhere but at the end, the selection's bar floats over part of whichever row is behind it.
  await check('Today, with a selection', { atEnd: true });
  await press(page, 'Clear');
  await press(page, 'Snooze: Order the sign, 4120 E Sample Rd');
  await check('Today, with the days to snooze until');
  await page.keyboard.press('Escape');
  await press(page, 'Note: Order the sign, 4120 E Sample Rd');
  await page.keyboard.type('Left a voicemail');
  await check('a note from Today');
  await page.keyboard.press('Escape');
  await page.getByRole('link', { name: /^To-do: Order the sign/ }).click();
  await press(page, 'Edit: Order the sign');
  await check("a file's to-dos and notes in the side panel");
  await press(page, 'Close the panel');
  await press(page, 'Done: Repairs request (BINSR) sent to Listing agent, 3 Short St');
  await fill(page, { 'Completion date': '2027-03-02' });
  await see(page, 'Move these dates too?');
  await check('the day of a step that starts a clock');
  await page.keyboard.press('Escape');
  await press(page, 'Done: Recording Confirmation - release keys to buyer, 3 Short St');
  await page.getByLabel(/^Finish the other/).check();
  await check('the day of the closing');

  await open(`/contract-details/${deal}`, /is not getting this contract's e-mail/);
  await press(page, 'More');
  await check('a full file, with its menu open');
  await page.keyboard.press('Escape');
  await press(page, 'Move step 6');
  await check('a date that was left behind');
  await page.keyboard.press('Escape');
  await follow(page, 'To-dos and notes');
  await fill(page, { 'New to-do': 'Call title' });
  await check('the to-dos and notes');
  await fill(page, { 'New to-do': '', 'New note': '' });
  await follow(page, 'Timeline');
  await page.getByRole('button', { name: /^Change status of step 6/ }).click();
  await fill(page, { 'Status of step 6': 'Completed', 'Completion date of step 6': '2027-03-09' });
  await see(page, /^Saving also moves/);
  await press(page, 'Add step');
  await see(page, 'Due date is required');
  await press(page, 'Show details');
  await check('a step, edited in place, and a new one with mistakes');
  await press(page, 'Cancel');
  await follow(page, 'Documents');
  await page.getByText(/2 versions/).click();
  await check('the documents');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Add documents')]);
  await chooser.setFiles({ name: 'Report.txt', mimeType: 'text/plain', buffer: Buffer.from('Made up') });
  await page.getByLabel('Our team and the buyers').check();
  await check('an upload');

  for (const id of [unplanned, cancelled, deleted]) await visit(`/contract-details/${id}`);
  await visit(`/print-contract/${deal}`, 'Workflow Timeline');
  await visit(`/contract-details/${deal}/history`, 'No alteration found');
  const { version } = await agent.readContract(deal);
  await visit(`/contract-history/${deal}?version=${version - 4}`, /^As it stood on/);

  await visit(`/contract-people/${deal}`, /says that this contract is not theirs/);
  await press(page, 'Edit Walt Ibarra');
  await check('a person, edited in place');
  await open(`/contract-details/${blanks}/people`);
  await fill(page, { Role: 'Inspector', Name: 'ib' });
  await page.getByRole('option', { name: /Walt Ibarra/ }).waitFor();
  await check('a new person, with suggestions');
});

test('what a coordinator sees of her files, calendar and appointments', LONG, async () => {
  const { page, open, visit, check } = await walkAs(coordinator, 'Transaction Coordinator');
  await visit('/files?status=all', 'Bea Sample');
  await visit('/files?q=nothing', 'No contracts match');
  await visit('/calendar?view=week&show=all');
  await open('/calendar?show=all');
  await page.getByRole('table').getByRole('button', { expanded: false }).first().click();
  await check('the month, with a day unfolded');

  await open(`/contract-details/${deal}`);
  await press(page, 'Book appointment');
  await press(page, 'Add someone');
  await press(page, 'Book');
  await see(page, 'Title is required');
  await check('a booking, with mistakes');
  await press(page, 'Discard');
  await page.getByRole('button', { name: /^Change appointment/ }).click();
  await press(page, 'Cancel appointment');
  await check('cancelling an appointment');
});

test('what an agent sees of a contract that is read from a file', LONG, async () => {
  const { page, open, check } = await walkAs(agent);
  const choose = (name, content) =>
    page.locator('input[type="file"]').setInputFiles({ name, mimeType: 'application/pdf', buffer: content });
  await open('/add-contract');
  await fill(page, { City: 'Miami' });
  await choose('contract.pdf', await sampleContract('2027-03-01'));
  await see(page, 'Keep what you typed?');
  await check('a reading that would replace typing');
  await press(page, 'Keep it, and fill in the rest');
  await choose('damaged.pdf', Buffer.from('%PDF-1.7'));
  await see(page, 'damaged.pdf was not read.');
  await check('a reading with doubts, and a file that was not read');
  await page.setViewportSize(PHONE.viewport);
  await page
    .getByRole('button', { name: /^Show page/ })
    .first()
    .click();
  await check('the page of a value');
  await press(page, 'Close');
  await page.getByRole('button', { name: /values? (?:is|are) right$/ }).click();
  await press(page, 'Create Contract');
  await follow(page, 'History');
  await see(page, 'Changed to Miami');
  await check("a reading's history");
});

test("what an agent sees of a contract's forms", LONG, async () => {
  browser.expectFailedRequests(400, 409);
  const { page, open, visit, check } = await walkAs(agent);
  await open('/add-contract');
  await fill(page, {
    State: 'TX',
    'ZIP Code': '787',
    'Acceptance Date': '2027-03-01',
    'Closing Date': '2027-03-15',
  });
  await fill(page.getByRole('group', { name: 'Option period ends', exact: true }), { Days: 'ten' });
  await press(page, 'Create Contract');
  await see(page, 'Address is required');
  await check("a new contract on a state's plan, with mistakes");
  await follow(page, 'Closed');
  await see(page, 'Leave without saving?');
  await check('leaving a form');
  await press(page, 'Keep editing');
  await fill(page, {
    'Street Address': '4120 E Sample Rd',
    City: 'Phoenix',
    State: 'AZ',
    'ZIP Code': '85018',
  });
  await press(page, 'Create Contract');
  await see(page, 'This contract is already here');
  await check('the same deal again');

  await open(`/edit-contract-info/${deal}`);
  await fill(page, { 'Acceptance Date': '2027-03-03', 'Sale Price': '-5', 'Buyer Email': 'bea@' });
  await press(page, 'Save Changes');
  await see(page, 'Please enter valid email');
  await see(page, /^Saving also moves/);
  await check('Edit Information, with mistakes and offered dates');

  await open(`/edit-contract-steps/${deal}`);
  await fill(page, { 'Status of step 6': 'Completed', 'Completion date of step 6': '2027-03-09' });
  await fill(page, { 'Status of step 12': 'Completed', 'Due date of step 4': '' });
  await press(page, 'Save Changes');
  await see(page, 'Due date is required');
  await check('Edit Workflow, with questions and a mistake');

  await open(`/edit-contract-steps/${unplanned}`);
  await fill(page, { 'Due date of step 3': '2027-03-05', 'Internal note of step 3': 'Mine' });
  await agent.editContract(unplanned, {
    steps: [{ step: 3, due_date: '2027-03-04', internal_note: 'Theirs' }],
  });
  await press(page, 'Save Changes');
  await see(page, 'Someone else changed this too');
  await check('a conflict');

  await open(`/amend-contract/${deal}`);
  await fill(page, { 'New Closing Date': '2027-04-23', 'New Sale Price': '440,000' });
  await see(page, /^This will change the price/);
  await check("an amendment's preview");
  await fill(page, { 'Change a Deadline': 'inspection' });
  await press(page, 'Save Amendment');
  await see(page, 'Reason is required');
  await check('an amendment, with mistakes');

  await open(`/cancel-contract/${deal}`);
  await press(page, 'Cancel contract');
  await see(page, 'Please choose a reason');
  await check('a cancellation, with a mistake');
  await visit(`/reinstate-contract/${cancelled}`);
  await visit(`/archive-contract/${deal}`);

  for (const id of [blanks, unplanned]) {
    await open(`/contract-plan/${id}`);
    await fill(page.getByRole('group', { name: 'Option period ends', exact: true }), { Days: '7' });
    await see(page, /^This will change/);
    await check("a contract's plan, with changes");
  }

  await open(`/edit-contract-plan/${deal}`);
  await press(page, 'Edit: Apprisal Ordered');
  await fill(page.getByRole('region', { name: 'Steps' }), { Days: '4' });
  await see(page, /^Saving also moves/);
  await check("a contract's steps, with offered dates");
});

test('templates and drafts', LONG, async () => {
  const { page, open, visit, check } = await walkAs(agent);
  await open('/templates/built-in/closing-week', 'Beware of wire fraud');
  await check('a built-in template');
  await page.getByRole('switch').click();
  await check('the question before sending without review');
  await press(page.getByRole('dialog'), 'Send without review');
  await see(page, /^On\./);

  await follow(page, 'Customize');
  await fill(page, { Subject: '{{nonsense}}' });
  await press(page, 'Save Template');
  await see(page, 'Nothing was saved. Please check the marked fields.');
  await check('a template, with a mistake');
  await press(page, 'Insert a merge field');
  await check('the picker of merge fields');
  await fill(page, { 'Find a merge field': 'nonsense' });
  await check('the picker, with no match');
  await fill(page, { Subject: 'Nearly there' });
  await press(page, 'Save Template');
  await see(page, 'Review and resume');
  await check('a template whose automatic sending is paused');
  await press(page, 'Restore the original');
  await check('restoring an original');
  for (const path of ['/templates', '/templates/new', '/weekly-updates', `/contract-introductions/${deal}`])
    await visit(path);
});

test('what an agent sees of their own office', LONG, async () => {
  browser.expectFailedRequests(400);
  const { page, open, visit, check } = await walkAs(agent);
  for (const path of ['/plans', '/plans/default', '/sub', '/sub/cancel/sub_madeup', '/brokerage'])
    await visit(path);

  await open('/plans/default/copy');
  await press(page, 'Edit: Inspection Scheduled');
  await fill(page, { Title: '' });
  await press(page, 'Add a to-do');
  await press(page, 'Save Plan');
  await see(page, 'Nothing was saved. Please check the marked fields.');
  await check('a plan, with a mistake');

  const unsent = { Items: [{ email: coordinator.email, retrying: false, reason: '550 5.1.1 No such user' }] };
  await page.route('**/api/sub-users/unsent', (route) => route.fulfill({ json: unsent }));
  await open('/sub/add-users', /was not sent/);
  await fill(page, { 'Add New User': 'new@example.com' });
  await press(page, 'Add User');
  await check('the team, with an unsaved change and an invitation that was not mailed');

  await open('/account');
  await press(page, 'Save Details');
  await see(page, 'Your details are saved');
  await press(page, 'Download all my data');
  await see(page, /^Your data is downloaded/);
  await check('the account');

  await open('/programs');
  await press(page, 'New key');
  await fill(page, { Name: 'CRM' });
  await check('a new key');
  await press(page, 'Make key');
  await see(page, 'Copy your key now');
  await check('a key, shown once');
  await press(page, 'Done');
  await see(page, 'Never used.');
  await press(page, 'New webhook');
  await fill(page, { Address: 'https://crm.example/hooks' });
  await check('a new webhook');
  await press(page, 'Add webhook');
  await press(page, 'Done');
  // It is paused before anything changes, so nothing is sent.
  const [{ webhook_id }] = (await agent.get('/webhooks')).body.Items;
  await must(agent.patch('/webhooks', { webhook_id, paused: true, types: null }));
  await must(agent.post('/contract/note', { contract_id: deal, text: 'For the CRM' }));
  await check('keys and webhooks');
  await visit(`/programs/webhooks/${webhook_id}`, 'Not tried yet.');

  await open('/invitation');
  await press(page, 'Send Message');
  await see(page, 'Friend Email is a required field');
  await check('Share, with a mistake');

  await visit('/import');
  const sheet = `Address,Accepted,COE,Agent,Side,Price
    "1 Sample Rd, Austin, TX 78701",1/11/27,4/5/27,Sam,Buyer,call me
    "2 Sample Rd, Dayton, OH 45402",1/11/27,,Sam,Listing,300k
    "3 Sample Rd, Tampa, FL 33602",1/11/27,4/5/27,Bo Other,Buyer,400k`;
  const file = { name: 'Office.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet) };
  await page.locator('input[type=file]').setInputFiles(file);
  await see(page, 'Closing date is required');
  await check("an import's preview");

  await open('/import');
  await fill(page, {
    'Cells, with their row of headings': 'House\tYes\tKeys\n1 Sample Rd, Mesa, 85201\t1/4/27\t3/5/27',
  });
  await press(page, 'Read these cells');
  await press(page, 'Match the columns myself');
  await fill(page, {
    House: 'Address',
    Yes: 'Acceptance date',
    Keys: 'Closing date',
    'Default state': 'Arizona',
  });
  await see(page, '1 ready');
  await check('an import whose columns are matched by hand');
});

test('what a broker sees', LONG, async () => {
  const { page, open, visit, check } = await walkAs(broker);
  await visit('/', 'No contracts found');
  await visit('/brokerage', 'Agent has left');
  await visit('/brokerage/members', 'Has not accepted yet');
  await visit('/brokerage/documents', 'Completed without it');
  await visit('/brokerage/log', '2027-0001');
  await visit('/brokerage/audit', 'No seal has been made yet.');
  const endOfToday = '2027-03-11T06:59:59.999Z';
  await visit(`/reports/contracts?scope=brokerage&figure=pending&as_of=${endOfToday}`, /by closing date/);

  await open('/reports?scope=brokerage');
  await page.getByText('Show as a table').first().click();
  await page.locator('.recharts-bar-rectangle path').first().waitFor();
  await check('the reports');

  await visit(`/contract-details/${orphaned}`, 'Reassign');
  await press(page, 'Reassign');
  await field(page, 'New agent').waitFor();
  await check('reassigning');

  await visit('/brokerage/checklist', 'Purchase contract');
  await press(page, 'Change Purchase contract');
  await check('a required document');
  await must(
    broker.put('/brokerage/checklist', { items: [{ item_id: 'agency', name: 'Agency disclosure' }] }),
  );
  await documentsOf(browser.product, agent, deal).upload('Made up', {
    name: 'Agency.txt',
    item_id: 'agency',
  });
  await visit('/brokerage/queue', 'Agency.txt');
  await press(page, 'Agency.txt');
  await press(page, 'Return');
  await check('returning a document');
  await visit(`/contract-details/${deal}/documents`, 'Put on hold');
  await press(page, 'Put on hold');
  await check('a hold');
});

test('what clients, the other side, a coordinator and a newcomer see', LONG, async () => {
  browser.expectFailedRequests(403);
  const client = await walkAs(buyer, 'Buyer');
  for (const path of ['/', '/cancelled-contracts', '/calendar', `/contract-details/${closed}`])
    await client.visit(path);
  await client.visit(`/contract-details/${blanks}`, 'Not Authorized to view this Contract');
  await client.visit(`/contract-details/${deal}`, 'Workflow Timeline');
  await client.visit(`/contract-details/${deal}/people`, 'Walt Ibarra');
  await client.visit(`/contract-details/${deal}/documents`, 'Offer.pdf');
  await press(client.page.getByRole('region', { name: 'Documents' }), 'Offer.pdf');
  await client.page.locator('canvas', { hasText: 'Made-up offer' }).waitFor();
  await client.check("a document's preview");

  const other = await walkAs(otherAgent);
  await other.open(`/contract-details/${deal}`);
  await press(other.page, 'Update step 12');
  await fill(other.page.getByRole('dialog'), { Status: 'Completed' });
  await other.check("the other side's update");

  const newcomer = await walkAs(invitee);
  await newcomer.visit('/', 'See the invitation');
  await newcomer.visit('/brokerage', /will go on file/);
  await newcomer.visit('/sub/add-users', 'No users added yet');
  const teamless = await walkAs(invitee, 'Transaction Coordinator');
  await teamless.open('/closed-contracts', "You are not on an agent's team");
  await fill(teamless.page, { "Agent's Email": broker.email });
  await press(teamless.page, 'Send invitation');
  await see(teamless.page, 'Invited, and has not answered yet');
  await teamless.check('a coordinator with no team, who has invited an agent');
  await (await walkAs(broker)).visit('/sub/add-users', /asks to be your transaction coordinator/);

  const { page, open, visit, check } = await walkAs(coordinator, 'Transaction Coordinator');
  await visit('/add-contract', 'Whose Contract');
  await open('/select-agent');
  await press(page, 'Submit');
  await see(page, 'Please enter a valid email');
  await check('choosing an agent, with a mistake');
  await fill(page, { 'Select Agent Email': agent.email });
  await press(page, 'Submit');
  await page.waitForURL('/');
  await open('/account');
  await press(page, `Leave the team of ${agent.email}`);
  await check('leaving a team');
  await open(`/edit-contract-steps/${deal}`);
  await fill(page, { 'Internal note of step 4': 'Gate code 1234' });
  await must(agent.patch('/sub-users', { subscription_users: [] }));
  await see(page, /what you typed was not saved/);
  await check('typing that could not be saved');
});

test('a second factor that a brokerage requires', LONG, async () => {
  browser.expectFailedRequests(403);
  const { clock } = browser.product.product.deps;
  const [owner, member] = [await browser.product.user('owner'), await browser.product.user('member')];
  const { brokerage_id } = (await owner.post('/brokerage', { name: 'Careful Realty' })).body;
  await must(owner.post('/brokerage/invite', { email: member.email }));
  await must(member.post('/brokerage/join', { brokerage_id }));
  await enrol(`${browser.product.url}/identity/`, owner.tokens, clock());
  await must(owner.put('/brokerage/second-factor', { required: true }));

  const { page, open, check } = await walkAs(member);
  await open('/second-factor');
  await press(page, 'Set up authenticator app');
  const secret = (await page.locator('code').innerText()).replace(/\s/g, '');
  await check('a new key');
  await fill(page, { 'Authenticator Code': appCode(secret, { at: clock() }) });
  await press(page, 'Switch on');
  await see(page, /^Save these recovery codes/);
  await check('recovery codes');

  const visitor = await walkAs();
  await visitor.open('/login');
  await logIn(visitor.page, member, 'Agent');
  await see(visitor.page, 'Use a recovery code');
  await visitor.check('the second step of a login');
});

test('what anyone sees when something is wrong', LONG, async () => {
  browser.expectFailedRequests(400, 401, 402, 500, 503);
  const { page, load, visit, check } = await walkAs(agent);
  const { db, store } = browser.product.product.deps;
  await tamper(
    db,
    `update events set data = '{}' where stream = 'contract-${deleted}' and type = 'ContractArchived'`,
  );
  await visit(`/contract-history/${deleted}`, 'Altered');

  const last = (await store.readStream(`contract-${blanks}`)).at(-1);
  await store.append(seal([{ type: 'Unknown', data: {} }], last, last));
  await load('/');
  await see(page, /cannot be read\.$/);
  await check('a contract that is set aside');

  await page.route('**/api/contracts?*', (route) => route.fulfill({ status: 503, json: { error: 'Away' } }));
  await visit('/closed-contracts', 'Try again');
  await page.route('**/api/contracts?*', (route) =>
    route.fulfill({ status: 402, json: { error: 'Lapsed' } }),
  );
  await visit('/cancelled-contracts', 'You have not subscribed to Closing Countdown');

  const ended = await walkAs(agent, 'Agent', { stored: { idToken: 'expired', refreshToken: 'revoked' } });
  await ended.visit('/closed-contracts', /Your session has ended/);
});

test('the walk has passed every route', () => {
  const isChecked = (route) => [...checkedPaths].some((path) => matchPath(route, path));
  const missed = ROUTES.map(({ path }) => path).filter(
    (route) => !REDIRECTS.includes(route) && !isChecked(route),
  );
  expect(missed, 'Add each new screen to the walk').toEqual(CHECKED_IN_JOURNEYS);
});
