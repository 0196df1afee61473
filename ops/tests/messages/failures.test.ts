import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { afterEach, expect, test } from 'vitest';
import { documentsOf } from '#ops/testing/documents.ts';
import { uniqueEmail } from '#ops/testing/product.ts';
import { smtpReply } from '#workers/outbox/testing/smtp-server.ts';
import { admitAddresses, NEW_ADDRESSES_PER_DAY } from '#workers/people/new-addresses.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { deliver, mailTo, newDeal } = office;

afterEach(async () => {
  office.smtp.onRecipient = undefined;
  office.smtp.onSender = undefined;
  await office.setTeam([office.coordinator.email]);
});

/** Follows one of the links at the foot of the reader's last mail. */
function choose({ email }, choice) {
  const [url] = mailTo(email)
    .at(-1)
    .text.match(new RegExp(`http\\S+/reminders/${choice}\\S+`));
  return fetch(url, { method: 'POST' });
}

test('a refused address shows to the sender alone, until they dismiss it, and the other copies go', async () => {
  const { contract_id, buyer, lender, send, failures, messages, history } = await newDeal();
  office.smtp.onRecipient = (address) =>
    address === buyer.email && Promise.reject(smtpReply(550, '5.1.1 No such user'));
  const { message_id } = (await send([buyer, lender])).body;
  await deliver();
  const failure = { email: buyer.email, status: 'failed', reason: expect.stringContaining('No such user') };
  expect([await failures(), await failures(office.agent)]).toMatchObject([
    [{ ...failure, title: 'News of 4120 E Sample Rd' }],
    [],
  ]);
  expect((await history()).find(({ type }) => type === 'MessageFailed').why).toContain('No such user');
  await office.coordinator.post('/contract/message/dismiss', { contract_id, message_id });
  expect(await failures()).toEqual([]);
  expect(await messages()).toMatchObject([{ readers: [failure, { status: 'sent' }] }]);
});

test('while the mail server is at fault a copy is delayed, and then it goes once', async () => {
  const { buyer, send, failures, messages } = await newDeal();
  office.smtp.onSender = () => Promise.reject(smtpReply(451, 'Internal host mx7 is down'));
  await send([buyer]);
  await deliver();
  expect(await failures()).toMatchObject([{ status: 'delayed', reason: null }]);
  expect(await messages()).toMatchObject([{ readers: [{ status: 'delayed' }] }]);
  office.smtp.onSender = undefined;
  office.ahead += 60_000;
  await deliver();
  expect([await failures(), mailTo(buyer.email).length]).toEqual([[], 1]);
});

test.each([
  ['its sender is removed', () => office.setTeam([]), /sender no longer works/],
  [
    'the contract is deleted',
    ({ contract_id }) => office.agent.patch('/contract/archive', { contract_id }),
    /deleted/,
  ],
  [
    'its reader is removed',
    ({ contract_id, buyer }) =>
      office.agent.post('/contract/people/remove', { contract_id, person_id: buyer.person_id }),
    /no longer theirs/,
  ],
  [
    'the address is corrected',
    ({ contract_id }) => office.agent.editContract(contract_id, { buyer_email: uniqueEmail('right') }),
    /no longer theirs/,
  ],
  [
    'a field is emptied',
    ({ contract_id }) => office.agent.editContract(contract_id, { seller_name: null }),
    /{{seller_name}} is empty/,
  ],
  [
    'the document is taken back',
    ({ contract_id, document_id }) =>
      office.agent.patch('/contract/document', { contract_id, document_id, audience: 'team' }),
    /may not see/,
  ],
  ['the document is withdrawn', ({ documents, document_id }) => documents.withdraw(document_id), /withdrawn/],
  [
    'the document gets a new version',
    ({ documents, document_id }) => documents.upload('A draft', { document_id }),
    /has changed/,
  ],
  [
    "the document's content is lost",
    ({ contract_id }) =>
      office.app.product.deps.documents.remove({
        contractId: contract_id,
        sha256: createHash('sha256').update('An offer').digest('hex'),
      }),
    /missing or has been altered/,
  ],
  [
    'the link is revoked',
    async ({ contract_id, buyer: { person_id } }) => {
      for (const path of ['/contract/links', '/contract/links/revoke'])
        await office.agent.post(path, { contract_id, person_id });
    },
    /link was revoked/,
  ],
])('a queued copy is withheld, with the reason, if %s', async (_, change, reason) => {
  const deal = await newDeal();
  const documents = documentsOf(office.app, office.agent, deal.contract_id);
  const { document_id } = await documents.upload('An offer', { audience: 'everyone' });
  const { status } = await deal.send([deal.buyer], {
    body: '{{seller_name}} {{link}}',
    document_ids: [document_id],
  });
  await change({ ...deal, documents, document_id });
  await deliver();
  expect([status, mailTo(deal.buyer.email)]).toEqual([201, []]);
  expect(await deal.messages()).toMatchObject([
    { readers: [{ status: 'failed', reason: expect.stringMatching(reason) }] },
  ]);
  expect((await office.app.anonymous.get('/mail/status')).body.failing).toBe(false);
});

test('the failure of a sender who has left shows to the agent', async () => {
  const { contract_id, buyer, send, failures } = await newDeal();
  const { message_id } = (await send([buyer])).body;
  await office.setTeam([]);
  await deliver();
  expect(await failures(office.agent)).toMatchObject([
    { status: 'failed', former_sender: office.coordinator.email },
  ]);
  await office.agent.post('/contract/message/dismiss', { contract_id, message_id });
  expect(await failures(office.agent)).toEqual([]);
});

test.each([
  ['not-me', /not theirs/, 400],
  ['stop', /has stopped e-mail/, 200],
  ['unsubscribe', /has unsubscribed/, 200],
])('"%s" stops what is queued, and refuses what is written later', async (choice, reason, copying) => {
  const { buyer, send, bodyOf, failures } = await newDeal();
  await send([buyer]);
  await deliver();
  await send([buyer]);
  await choose(buyer, choice);
  await deliver();
  expect(mailTo(buyer.email)).toHaveLength(1);
  expect(await failures()).toMatchObject([{ reason: expect.stringMatching(reason) }]);
  expect(await send([buyer])).toMatchObject({ status: 400, body: { error: expect.stringMatching(reason) } });
  expect((await office.coordinator.post('/contract/message/copy', bodyOf([buyer]))).status).toBe(copying);
});

test('one inbox gets ten messages a day about a contract, even when they are written at once', async () => {
  const { buyer, send, failures } = await newDeal();
  const replies = await Promise.all(Array.from({ length: 14 }, () => send([buyer])));
  await deliver();
  const refused = replies.filter(({ status }) => status === 429);
  expect([mailTo(buyer.email).length, refused.length + (await failures()).length]).toEqual([10, 4]);
  expect(await send([buyer])).toMatchObject({
    status: 429,
    body: { error: expect.stringContaining('Ann Lee') },
  });
});

test("the day's allowance of new addresses holds", async () => {
  const agent = await office.app.user('agent');
  const used = Array.from({ length: NEW_ADDRESSES_PER_DAY }, (_, index) => ({
    account: agent.email,
    email: `${index}@example.com`,
  }));
  await office.app.db.transaction().execute((tx) => admitAddresses(tx, used, '2027-03-03'));
  const contract_id = await agent.createContract({
    buyer_email: '1@example.com',
    seller_email: 'new@example.com',
  });
  const statuses = [];
  for (const { person_id } of (await agent.readContract(contract_id)).people)
    statuses.push(
      (
        await agent.post('/contract/message', {
          contract_id,
          person_ids: [person_id],
          subject: 'Hi',
          body: 'Hi',
        })
      ).status,
    );
  expect(statuses).toEqual([201, 429]);
});

test('a copy that waited more than three days is given up', async () => {
  const { contract_id, buyer, send } = await newDeal();
  await send([buyer]);
  const wait = 3 * 86_400_000 + 1000;
  office.ahead += wait;
  await deliver();
  office.ahead -= wait;
  const { rows } =
    await sql`select failure from undelivered_messages where contract_id = ${contract_id}`.execute(
      office.app.db,
    );
  expect([mailTo(buyer.email), rows]).toEqual([[], [{ failure: 'It could not be sent within 3 days' }]]);
});
