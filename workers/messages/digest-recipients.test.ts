import { expect, test } from 'vitest';
import { accept } from '#domain/decision.ts';
import { smtpReply } from '../outbox/testing/smtp-server.ts';
import { admitAddresses, NEW_ADDRESSES_PER_DAY } from '../people/new-addresses.ts';
import { changeSettings } from '../people/recipients.ts';
import { queueDigests } from './queue-digests.ts';
import { reachOf } from './reach.ts';
import { AGENT, namesOf, openOffice } from './testing/office.ts';

const MORNING = '2027-03-02T14:00:00.000Z';
const TC = 'tc@example.com';
const streetsIn = (mail) => mail.text.match(/^\d+ Example St/gm).sort();
const reach = async ({ deps }, id) => reachOf(deps, await deps.contracts.load(id), null);

test('the agent and every party get one; a coordinator who is only named gets none', async () => {
  const office = await openOffice();
  const roles = ['buyer', 'co_buyer', 'seller', 'co_seller', 'loan_officer', 'title_company'];
  const fields = Object.fromEntries(roles.map((role) => [`${role}_email`, `${role}@example.com`]));
  await office.addContract({ ...fields, txn_coordinator_email: TC });
  expect(namesOf(await office.remind(MORNING))).toEqual(['agent', ...roles].sort());
});

test("one digest covers all of a person's contracts, whatever their role and whoever the agent", async () => {
  const office = await openOffice();
  await office.addContract({ buyer_email: 'ann@example.com', co_buyer_email: 'ANN@example.com' });
  await office.addContract({ address: '2 Example St', seller_email: 'ann@example.com' }, 'other@example.com');
  const mails = await office.remind(MORNING);
  expect(namesOf(mails)).toEqual(['agent', 'ann', 'other']);
  expect(mails.map(streetsIn)).toEqual([
    ['12 Example St'],
    ['12 Example St', '2 Example St'],
    ['2 Example St'],
  ]);
});

test('a team member hears of every contract on their side, named on it or not, until removed', async () => {
  const office = await openOffice();
  await office.changeTeam('TeamMemberAdded', { email: TC, side: 'buyer' });
  await office.addContract({ address: '1 Example St', txn_coordinator_email: TC });
  await office.addContract(
    { address: '2 Example St', agent_email: AGENT, txn_coordinator_email: 'x@example.com' },
    TC,
  );
  await office.addContract({ address: '3 Example St' });
  await office.addContract({ address: '4 Example St', txn_coordinator_email: TC, side: 'seller' });

  const mails = await office.remind(MORNING);
  expect(namesOf(mails)).toEqual(['agent', 'tc']);
  expect(streetsIn(mails[1])).toEqual(['1 Example St', '2 Example St', '3 Example St']);
  await office.changeTeam('TeamMemberRemoved', { email: TC });
  expect(namesOf(await office.remind('2027-03-03T14:00Z'))).toEqual(['agent']);
});

test('a step is mailed only to its audience', async () => {
  const office = await openOffice();
  const { contracts } = office.deps;
  const model = await office.addContract({
    side: 'buyer',
    buyer_email: 'ann@example.com',
    seller_email: 'sam@example.com',
  });
  const [{ data }] = await contracts.events(model);
  await office.record(contracts, model, 'ContractArchived', { notes: '' });
  const id = crypto.randomUUID();
  const steps = data.steps.map((step, index) => ({ ...step, audience: index === 1 ? 'our-side' : 'team' }));
  await office.record(contracts, id, 'ContractCreated', { ...data, id, steps });

  const mails = await office.remind(MORNING);
  expect(mails.map(({ to, text }) => [to, text.match(/^ {2}\* /gm).length])).toEqual([
    [AGENT, 2],
    ['ann@example.com', 1],
  ]);
});

test('closed and deleted contracts send nothing', async () => {
  const office = await openOffice();
  const steps = Array.from({ length: 13 }, (_, index) => ({ step: index + 1, status: 'Not required' }));
  await office.edit(await office.addContract(), { steps });
  await office.record(office.deps.contracts, await office.addContract(), 'ContractArchived', { notes: '' });
  expect(await office.remind(MORNING)).toEqual([]);
});

test('people outside the team hear no more two weeks after the closing date', async () => {
  const office = await openOffice();
  await office.changeTeam('TeamMemberAdded', { email: TC, side: 'both' });
  const id = await office.addContract({ buyer_email: 'ann@example.com', txn_coordinator_email: TC });
  expect(namesOf(await office.remind('2027-04-29T20:00-07:00'))).toEqual(['agent', 'ann', 'tc']);
  expect(namesOf(await office.remind('2027-04-30T07:00-07:00'))).toEqual(['agent', 'tc']);
  office.setClock('2027-04-30T07:00-07:00');
  expect((await reach(office, id)).map(({ status }) => status)).toEqual(['on', 'ended']);
});

test('rights and wishes are checked again at sending, even while the views lag', async () => {
  const office = await openOffice();
  const { db, contracts, activities } = office.deps;
  const id = await office.addContract({
    buyer_email: 'typo@example.com',
    seller_email: 'quit@example.com',
    co_seller_email: 'stop@example.com',
  });
  await queueDigests(office.deps, { at: MORNING });
  await office.projector.stop();

  const append = (repository, type, data) =>
    repository.execute(id, { actor: { kind: 'system' }, decide: () => accept({ type, data }) });
  await append(contracts, 'PartyRemoved', { partyId: (await contracts.load(id)).parties[0].id });
  await append(activities, 'RemindersStopped', { email: 'stop@example.com' });
  await changeSettings(db, 'quit@example.com', { enabled: false });
  await office.mailer.deliverDue('digest');
  expect(namesOf(office.smtp.received)).toEqual(['agent']);
});

test("deliveries and failures show in the contract's activity, and leave its version alone", async () => {
  const office = await openOffice();
  const id = await office.addContract({ buyer_name: 'Ann Lee', buyer_email: 'ann@example.com' });
  office.smtp.onRecipient = (address) => address !== AGENT && Promise.reject(smtpReply(550, 'No such user'));
  await office.remind(MORNING);

  expect(await reach(office, id)).toMatchObject([
    { email: AGENT, role: 'Agent', lastSentAt: expect.any(String), failure: null },
    { name: 'Ann Lee', role: 'Buyer', lastSentAt: null, failure: { reason: '550 No such user' } },
  ]);
  expect((await office.deps.contracts.load(id)).version).toBe(1);
});

test('past the daily limit new addresses are held back, shown as such, and follow the next day', async () => {
  const office = await openOffice();
  const earlier = Array.from({ length: NEW_ADDRESSES_PER_DAY - 1 }, (_, index) => ({
    account: AGENT,
    email: `person${index}@example.com`,
  }));
  await office.deps.db.transaction().execute((tx) => admitAddresses(tx, earlier, '2027-03-02'));
  const id = await office.addContract({
    buyer_email: 'ann@example.com',
    co_buyer_email: 'bob@example.com',
    seller_email: 'person7@example.com',
    co_seller_email: 'zoe@example.com',
  });
  await office.addContract({ address: '2 Example St', buyer_email: 'zoe@example.com' }, 'other@example.com');
  const statuses = async () => (await reach(office, id)).map(({ status }) => status);

  const mails = await office.remind(MORNING);
  expect(namesOf(mails)).toEqual(['agent', 'ann', 'other', 'person7', 'zoe']);
  expect(streetsIn(mails[4])).toEqual(['2 Example St']);
  expect(await office.remind(MORNING)).toEqual([]);
  expect(await statuses()).toEqual(['on', 'on', 'held-back', 'on', 'held-back']);
  expect(namesOf(await office.remind('2027-03-03T14:00Z'))).toContain('bob');
  expect(await statuses()).toEqual(['on', 'on', 'on', 'on', 'on']);
});

test('a sweep reaches everyone when there are more addresses than one page holds', async () => {
  const office = await openOffice();
  const roles = ['buyer', 'co_buyer', 'seller', 'co_seller', 'loan_officer', 'title_company'];
  const add = (index) =>
    office.addContract(
      Object.fromEntries(roles.map((role) => [`${role}_email`, `${role}${index}@example.com`])),
      `agent${index}@example.com`,
    );
  await Promise.all(Array.from({ length: 80 }, (_, index) => add(index)));
  await queueDigests(office.deps, { at: MORNING });
  expect(await office.deps.db.selectFrom('mail_outbox').select('key').execute()).toHaveLength(80 * 7);
});
