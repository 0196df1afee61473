import { randomBytes, randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { readWholeLog } from '#event-store/testing/events.ts';
import { documentsOf } from '#ops/testing/documents.ts';
import { linkIn, statusesAt } from '#ops/testing/links.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { VIEWS } from '#ops/wiring/schema.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { queueMail } from '#workers/outbox/outbox.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { deliver, mailTo, newDeal, queuedFor } = office;

test('each reader gets a copy of their own, from the verified sender, and the history has its words', async () => {
  const { contract_id, buyer, lender, send, history, messages } = await newDeal();
  const { agent, coordinator } = office;
  const { version, steps } = await agent.readContract(contract_id);
  Object.assign(steps[2], { title: 'Choose a mover', audience: 'buyers' });
  Object.assign(steps[3], { title: 'Ask for a referral', audience: 'team' });
  await agent.put('/contract/steps', { contract_id, version, steps });
  await coordinator.patch('/account/signature', { signature: 'Toni\nVega Closings' });

  const sent = await send([buyer, lender], { body: '{{greeting}}\n\n{{timeline}}\n\n{{link}}' });
  expect(sent.status).toBe(201);
  await deliver();

  const [[toBuyer], [toLender]] = [mailTo(buyer.email), mailTo(lender.email)];
  expect(toBuyer).toMatchObject({
    recipients: [buyer.email],
    from: 'mail@example.com',
    fromName: 'Toni Vega via Closing Countdown',
    replyTo: coordinator.email,
    subject: 'News of 4120 E Sample Rd',
  });
  expect(toBuyer.headers).not.toHaveProperty('auto-submitted');
  for (const words of [
    `From: Toni Vega, ${coordinator.email} (verified address)\nAgent: Dana Reyes, ${agent.email} (verified address)`,
    ...[
      'Hello Ann Lee,',
      'Choose a mover',
      'Toni\nVega Closings',
      'WIRE FRAUD',
      'This is not me',
      'Stop for this contract',
    ],
  ])
    expect(toBuyer.text).toContain(words);
  expect(toBuyer.text).not.toContain('referral');
  expect(toLender.text).not.toMatch(/referral|mover|Ann Lee/);
  const pages = await Promise.all(
    [toBuyer, toLender].map(async (mail) => (await fetch(linkIn(mail))).text()),
  );
  expect(pages.map((page) => page.includes('Choose a mover'))).toEqual([true, false]);

  const entries = await history();
  expect(entries.find(({ type }) => type === 'MessageWritten')).toMatchObject({
    actor: { email: coordinator.email },
    acting_for: agent.email,
    sentence: `Wrote “${toBuyer.subject}” to Ann Lee (${buyer.email}) and Lou Park (${lender.email}).`,
  });
  expect(entries.find(({ recipient }) => recipient === buyer.email)).toMatchObject({
    sentence: `Sent “${toBuyer.subject}” to ${buyer.email}.`,
    text: expect.stringMatching(
      /^Hello Ann Lee,.*Choose a mover.*\[their private link\]\n\nToni\nVega Closings$/s,
    ),
  });
  expect(await messages()).toMatchObject([
    { message_id: sent.body.message_id, readers: [{ status: 'sent' }, { status: 'sent' }] },
  ]);
  const token = linkIn(toBuyer).split('/').at(-1);
  expect(JSON.stringify([await readWholeLog(office.app.product.deps.store), office.app.log])).not.toContain(
    token,
  );
});

test('fields are filled at sending, so a date that moved meanwhile is right', async () => {
  const { contract_id, buyer, send } = await newDeal();
  await send([buyer], { body: 'We close on {{closing_date}}.' });
  await office.agent.editContract(contract_id, { closing_date: '2027-04-16' });
  await deliver();
  expect(mailTo(buyer.email)[0].text).toContain('We close on Friday, Apr 16, 2027.');
});

test('the preview has the words that are then sent, stores nothing, and holds no link', async () => {
  const { buyer, bodyOf, send, messages } = await newDeal();
  const text = { body: '{{greeting}}\n\n{{next_steps}}\n\n{{link}}' };
  const { body } = await office.coordinator.post('/contract/message/preview', bodyOf([buyer], text));
  expect([await messages(), JSON.stringify(body).includes('http')]).toEqual([[], false]);
  await send([buyer], text);
  await deliver();
  const [mail] = mailTo(buyer.email);
  const [{ subject, byline, parts }] = body.readers;
  const shown = parts.flatMap(
    (part) => part.items?.flatMap(({ title, detail }) => [title, detail]) ?? part.text ?? part.label,
  );
  expect([body.from, subject, shown.length > 8]).toEqual([mail.fromName, mail.subject, true]);
  for (const words of [byline, ...shown, body.warning.text]) expect(mail.text).toContain(words);
});

test('a document goes as its exact bytes, and only if every reader may see it', async () => {
  const { contract_id, buyer, lender, send } = await newDeal();
  const content = randomBytes(200_000);
  const name = 'Inspección "final".bin';
  const documents = documentsOf(office.app, office.agent, contract_id);
  const { document_id } = await documents.upload(content, { name, audience: 'buyers' });
  expect(await send([buyer, lender], { document_ids: [document_id] })).toMatchObject({
    status: 400,
    body: { fields: { document_ids: expect.stringContaining(`Lou Park may not see “${name}”`) } },
  });
  expect(await queuedFor(buyer.email)).toBe(0);

  await send([buyer], { document_ids: [document_id] });
  await deliver();
  const [file] = mailTo(buyer.email)[0].attachments;
  expect([file.filename, file.content.equals(content)]).toEqual([name, true]);

  const refusalOf = async (...upload) =>
    (await send([buyer], { document_ids: [(await documents.upload(...upload)).document_id] })).body.error;
  expect(await refusalOf('x', { name: 'Wiring instructions.txt', audience: 'everyone' })).toMatch(
    /wiring instructions/,
  );
  expect(await refusalOf(Buffer.alloc(15 * 1024 * 1024 + 1), { audience: 'everyone' })).toMatch(
    /can carry 15 MB/,
  );
  const other = await newDeal();
  expect((await other.send([other.buyer], { document_ids: [document_id] })).status).toBe(400);
});

test.each([
  ['an empty field', { body: 'Dear {{co_buyer_name}}' }, /{{co_buyer_name}} is empty for Ann Lee/],
  ['wiring instructions', { body: 'Routing 011000015, account 55501234' }, /wiring instructions/],
  [
    "another contract's person",
    { person_ids: ['5f0c6f0e-1111-4222-8333-444455556666'] },
    /not on the contract/,
  ],
])('%s stops the message for everyone', async (_, changes, reason) => {
  const { buyer, send, history } = await newDeal();
  const { status, body } = await send([buyer], changes);
  expect([status, await queuedFor(buyer.email), await history()]).toEqual([400, 0, []]);
  expect(body.error).toMatch(reason);
});

test('a signature cannot carry wiring instructions, nor the half of them', async () => {
  const { agent } = office;
  const { buyer, bodyOf } = await newDeal();
  expect((await agent.patch('/account/signature', { signature: '011000015 / 55501234' })).status).toBe(400);
  await agent.patch('/account/signature', { signature: 'Licence 011000015' });
  expect((await agent.post('/contract/message', bodyOf([buyer], { body: 'Account 55501234' }))).status).toBe(
    400,
  );
  await agent.patch('/account/signature', { signature: '' });
  expect((await agent.get('/account/signature')).body).toEqual({
    signature: null,
    default: 'Dana Reyes\n(602) 555 0100',
  });
});

test('a double click queues one message, and a rebuild none', async () => {
  const { buyer, send, messages } = await newDeal();
  const replies = await Promise.all(
    [1, 2, 3].map(() => send([buyer], {}, { 'idempotency-key': 'one click' })),
  );
  expect(new Set(replies.map(({ status, body }) => `${status} ${body.message_id}`)).size).toBe(1);
  await deliver();
  const { db, store } = office.app.product.deps;
  await rebuildViews({ db, store, chooseViews: async () => VIEWS });
  await deliver();
  expect([mailTo(buyer.email).length, (await messages()).length]).toEqual([1, 1]);
});

test('of two people who send one draft, the second is told who was first', async () => {
  const { contract_id, buyer, send, bodyOf } = await newDeal();
  const [{ draft_id }] = (await office.agent.get('/contract/drafts', { contract_id })).body.Items;
  await send([buyer], { draft_id });
  expect(await office.agent.post('/contract/message', bodyOf([buyer], { draft_id }))).toMatchObject({
    status: 409,
    body: { error: `This draft was already sent by ${office.coordinator.email}` },
  });
});

test('a coordinator can write to the agent, whose link is the page that they log in to', async () => {
  const { contract_id, send } = await newDeal();
  await send([{ person_id: 'agent' }], { subject: 'For Dana', body: '{{greeting}} {{link}}' });
  await deliver();
  const { text } = mailTo(office.agent.email).find(({ subject }) => subject === 'For Dana');
  expect(text).toContain(
    `Hello Dana Reyes,\n\nSee your timeline: ${office.app.url}/contract-details/${contract_id}`,
  );
});

test("a copied text has the reader's link, which ends with the access of whoever copied it, and no stop link", async () => {
  const { buyer, bodyOf, history } = await newDeal();
  const { coordinator } = office;
  const copy = (body) => coordinator.post('/contract/message/copy', bodyOf([buyer], { body }));
  expect((await copy('Routing 011000015, account 55501234')).status).toBe(400);
  const { body } = await copy('{{greeting}} {{link}}');
  expect(body).toMatchObject({ to: buyer.email, text: expect.stringContaining('Beware of wire fraud') });
  expect([body.text.includes('token='), await queuedFor(buyer.email)]).toEqual([false, 0]);
  expect(await history()).toMatchObject([
    { sentence: expect.stringMatching(/^Copied .* It was not e-mailed from here\.$/) },
  ]);
  expect(await statusesAt(linkIn(body))).toEqual([200]);
  await office.setTeam([]);
  expect(await statusesAt(linkIn(body))).toEqual([404]);
  await office.setTeam([coordinator.email]);
});

test.each([
  ['Title Co" <wire>, "x', true],
  ['wire＠title.example', false],
  ['Title Co (verified sender)', false],
])('the name %s stays one name in the header, or is left out', async (name, isShown) => {
  const agent = await office.app.user('agent', { name });
  const buyer_email = uniqueEmail('buyer');
  const contract_id = await agent.createContract({ buyer_email });
  const { person_id } = (await agent.readContract(contract_id)).people[0];
  await agent.post('/contract/message', {
    contract_id,
    person_ids: [person_id],
    subject: 'Hi\r\nBcc: x@example.org',
    body: 'Hi',
  });
  await deliver();
  expect(mailTo(buyer_email)).toMatchObject([
    {
      recipients: [buyer_email],
      from: 'mail@example.com',
      fromName: `${isShown ? name : agent.email} via Closing Countdown`,
      subject: 'Hi Bcc: x@example.org',
      text: expect.stringContaining(`From: ${isShown ? `${name}, ` : ''}${agent.email} (verified address)\n`),
    },
  ]);
});

test('a message is refused if a reader has another address than the one that its sender saw', async () => {
  const { contract_id, buyer, lender, send } = await newDeal();
  const email = uniqueEmail('successor');
  await office.agent.editContract(contract_id, { buyer_email: email });
  const sendTo = (seen) =>
    send([buyer, lender], { addresses: [{ person_id: buyer.person_id, email: seen }] });
  expect(await sendTo(buyer.email)).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining(`is now ${email}`) },
  });
  expect((await sendTo(email)).status).toBe(201);
  await deliver();
  expect([buyer.email, email, lender.email].map((to) => mailTo(to).length)).toEqual([0, 1, 1]);
});

test('a first invitation that 0.1.0 left in the outbox does not say that an earlier link has ended', async () => {
  const { contract_id, buyer } = await newDeal();
  await office.agent.post('/contract/links', { contract_id, person_id: buyer.person_id });
  const { links } = await office.app.product.deps.activities.load(contract_id);
  const key = `link-invitation:${contract_id}:${links.get(buyer.person_id).id}:${randomUUID()}`;
  await queueMail(office.app.db, { key, kind: 'link-invitation', to: buyer.email, details: {} });
  await deliver();
  const [{ subject, text }] = mailTo(buyer.email);
  expect(subject).toBe('4120 E Sample Rd: your link to the closing timeline');
  expect(text).not.toContain('earlier link');
});
