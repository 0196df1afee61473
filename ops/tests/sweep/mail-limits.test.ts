// The stated limits on mail that no feature's own tests reach, at their numbers and one past.
import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { LINK_INVITATION } from '#workers/people/link-letter.ts';
import { uniqueEmail } from '../../testing/product.ts';
import { useExamples } from './testing/examples.ts';
import { useOffice } from './testing/office.ts';

const office = useOffice();
const { people } = office;
const { example } = useExamples(office);

/** After one real use, sets the counter that it opened to one short of the limit. */
async function expectLimit(key, limit, use) {
  await office.forgetLimits();
  expect(await use(), 'the first').toBe(true);
  await office.fingerprint();
  const id = createHash('sha256').update(JSON.stringify(key)).digest('base64url');
  const { numAffectedRows } =
    await sql`update limit_counters set used = ${limit - 1} where id = ${id}`.execute(office.server.db);
  expect([Number(numAffectedRows), await use(), await use()]).toEqual([1, true, false]);
}

const isTaken = ({ status }) => ({ 200: true, 201: true, 429: false })[status];

/** Past these limits the request works, and only its mail is left out. */
async function isMailedBy(to, act) {
  const count = async () => {
    await office.fingerprint();
    return (
      await sql`select 1 from mail_outbox where recipient = ${to} and error is null`.execute(office.server.db)
    ).rows.length;
  };
  const before = await count();
  expect((await act()).status).toBe(200);
  return (await count()) > before;
}

test('200 invitations from one network', () =>
  expectLimit(['invitations-network', '127.0.0.1'], 200, async () =>
    isTaken(await people.agent.post('/invitations', { friend_email: uniqueEmail('friend') })),
  ));

test('500 messages to support', async () => {
  const request = await example('POST /contact');
  // Without its key the message is a new one, whose used captcha is refused only if there is room for it.
  const hasRoom = async () => (await office.send('POST /contact', { body: request.body })).status !== 429;
  const id = createHash('sha256').update('["contact"]').digest('base64url');
  const haveSent = (used) =>
    sql`update limit_counters set used = ${used} where id = ${id}`.execute(office.server.db).then(hasRoom);
  await office.must(undefined, 'POST /contact', request);
  expect([await haveSent(499), await haveSent(500)]).toEqual([true, false]);
});

test.each([
  ["500 links from an agent's contracts", 500, () => ['from', people.agent.email]],
  ['20 links from an agent to one inbox', 20, () => ['between', people.agent.email, people.buyer.email]],
])('%s', (_, limit, key) =>
  expectLimit([LINK_INVITATION, ...key()], limit, async () => {
    const contract_id = await people.agent.createContract({ buyer_email: people.buyer.email });
    const person_id = await office.personId(contract_id, 'buyer');
    return isTaken(await people.agent.post('/contract/links/invite', { contract_id, person_id }));
  }),
);

test.each([
  ["1,000 messages from an agent's contracts", 1000, () => ['from', people.agent.email]],
  ['50 messages from an agent to one inbox', 50, () => ['between', people.agent.email, people.buyer.email]],
])('%s', (_, limit, key) =>
  expectLimit(['message', ...key()], limit, async () => {
    const contract_id = await people.agent.createContract({ buyer_email: people.buyer.email });
    const person_ids = [await office.personId(contract_id, 'buyer')];
    return isTaken(
      await people.agent.post('/contract/message', { contract_id, person_ids, subject: 'Hi', body: 'Hi' }),
    );
  }),
);

const invited = (broker, email) =>
  isMailedBy(email, async () => {
    const { brokerage_id } = (await broker.post('/brokerage/invite', { email })).body;
    return broker.post('/brokerage/leave', { brokerage_id, email });
  });

test('100 invitations from a broker', () =>
  expectLimit(['brokerage-invitation', 'from', people.broker.email], 100, () =>
    invited(people.broker, uniqueEmail('agent')),
  ));

test('3 in a week from a broker to one inbox', async () => {
  await office.forgetLimits();
  const email = uniqueEmail('agent');
  const mailed = [];
  for (const _ of Array(4)) mailed.push(await invited(people.broker, email));
  expect(mailed).toEqual([true, true, true, false]);
});

test('10 invitations from brokers to one inbox', () =>
  expectLimit(['brokerage-invitation', 'to', 'wanted@example.com'], 10, () =>
    invited(people.broker, 'wanted@example.com'),
  ));
