import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { accountIdOf } from '#event-store/streams.ts';
import { DAY_MS } from '#workers/limits/limits.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { WELCOME_MAIL } from '#workers/teams/welcome-letter.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

let server;
beforeAll(async () => {
  server = await startProduct();
});
afterAll(() => server.stop());

const [ANA, BEN, CY, DEE, ED] = ['ana', 'ben', 'cy', 'dee', 'ed'].map(uniqueEmail);

const setTeam = (agent, subscription_users, fields = {}) =>
  agent.patch('/sub-users', { subscription_users, ...fields });
const teamOf = async (agent) => (await agent.get('/sub-users')).body.Items[0];

async function teamEvents(agent) {
  const events = await server.product.deps.accounts.events(accountIdOf(agent.email));
  return events.filter(({ type }) => type.startsWith('Team')).map(({ type, data }) => ({ type, ...data }));
}

test('the whole list is saved as who joined, who left and whose side changed', async () => {
  const agent = await server.user('agent');
  expect(await teamOf(agent)).toMatchObject({ email: agent.email, subscription_users: [], version: 0 });
  await setTeam(agent, [` ${ANA.toUpperCase()} `, BEN, ANA], { sides: { [BEN.toUpperCase()]: 'seller' } });
  await setTeam(agent, [ANA, BEN]);
  const { body } = await setTeam(agent, [BEN, CY], { sides: { [BEN]: 'buyer' } });

  expect(body).toMatchObject({ subscription_users: [BEN, CY], sides: { [BEN]: 'buyer', [CY]: 'both' } });
  expect(await teamOf(agent)).toEqual(body);
  expect(await teamEvents(agent)).toEqual([
    { type: 'TeamMemberAdded', email: ANA, side: 'both' },
    { type: 'TeamMemberAdded', email: BEN, side: 'seller' },
    { type: 'TeamMemberRemoved', email: ANA },
    { type: 'TeamMemberSideChanged', email: BEN, side: 'buyer' },
    { type: 'TeamMemberAdded', email: CY, side: 'both' },
  ]);
});

test('a bad list is refused with its reason, and changes nothing', async () => {
  const agent = await server.user('agent');
  const { body: saved } = await setTeam(agent, [ANA, BEN, CY, DEE]);
  for (const [list, fields, error] of [
    [[ANA, BEN, CY, DEE, ED], {}, 'You can have up to 4 users'],
    [Array(5000).fill(ANA), {}, 'You can have up to 4 users'],
    [[' '], {}, 'Cannot be empty'],
    [['nobody'], {}, 'Please enter valid email'],
    [[agent.email], {}, 'You cannot add yourself to your own team'],
    [undefined, {}, 'subscription_users must be a list of e-mail addresses'],
    [[ANA], { sides: { [ANA]: 'left' } }, 'Side must be buyer, seller or both'],
    [[ANA], { version: 'new' }, 'version must be a whole number'],
  ]) {
    expect(await setTeam(agent, list, fields)).toMatchObject({ status: 400, body: { error } });
  }
  expect(await teamOf(agent)).toEqual(saved);
});

test('of two saves from one version, the second is refused, but a repeat of the first is not', async () => {
  const agent = await server.user('agent');
  const save = (email, key) =>
    agent.patch('/sub-users', { subscription_users: [email], version: 0 }, { 'idempotency-key': key });
  const statuses = [await save(ANA, 'one'), await save(BEN, 'two'), await save(ANA, 'one')].map(
    ({ status }) => status,
  );
  expect(statuses).toEqual([200, 409, 200]);
  expect((await teamOf(agent)).subscription_users).toEqual([ANA]);
});

test('members read the team, only the agent writes it, and strangers learn nothing', async () => {
  const [agent, member, stranger] = await Promise.all(
    ['agent', 'member', 'stranger'].map((who) => server.user(who)),
  );
  await setTeam(agent, [member.email]);
  const whose = { email: agent.email };
  expect((await member.get('/sub-users', whose)).body.Items).toEqual([await teamOf(agent)]);

  const refused = { status: 403, body: { error: 'This is not your team' } };
  expect(await setTeam(member, [member.email, ANA], whose)).toMatchObject(refused);
  expect(await stranger.get('/sub-users', whose)).toMatchObject(refused);
  expect(await stranger.get('/sub-users', { email: uniqueEmail('unknown') })).toMatchObject(refused);
  expect(await stranger.get('/sub-users/realtors', { email: member.email })).toMatchObject(refused);
  expect((await server.anonymous.get('/sub-users', whose)).status).toBe(401);
});

test('a coordinator added before registering finds each of their agents, until removed', async () => {
  const email = uniqueEmail('coordinator');
  const [first, second] = [await server.user('a'), await server.user('b', { name: 'Bea Sample' })];
  await setTeam(first, [email]);
  await setTeam(second, [email], { sides: { [email]: 'seller' } });
  const coordinator = await server.user(email);
  const agents = async () => (await coordinator.get('/sub-users/realtors', { email })).body;
  expect((await agents()).Items).toEqual([first.email, second.email]);

  await setTeam(first, []);
  expect((await agents()).agents).toEqual([{ email: second.email, name: 'Bea Sample', side: 'seller' }]);
});

test('a new member is told who added them, by the verified address, and what they can see', async () => {
  const agent = await server.user('agent', { name: 'Wire the deposit today' });
  const email = uniqueEmail('member');
  await setTeam(agent, [email], { sides: { [email]: 'buyer' } });
  const mail = await waitForMail(server.mailFolder, email);
  expect(mail.subject).toBe(`${agent.email} added you to their team`);
  expect(mail.text).toContain(`${agent.email} (verified address)`);
  expect(mail.text).toContain('their contracts that represent the buyer or both sides');
  expect(mail.text).toContain(`${server.url}/select-agent`);
  expect(mail.text + mail.html).not.toContain('Wire the deposit');
});

/** A product whose mail waits until it is asked for, on a clock that can be moved. */
async function holdMail() {
  let ahead = 0;
  const own = await startProduct({ only: 'api', clock: () => new Date(Date.now() + ahead).toISOString() });
  onTestFinished(own.stop);
  own.product.startProjector();
  const { deps, mailer } = own.product;
  return {
    ...own,
    wait(ms) {
      ahead += ms;
    },
    async deliver() {
      expect(await deps.views.reach(await deps.store.head(), 20_000)).toBe(true);
      await mailer.deliverDue(WELCOME_MAIL);
      return (await readMail(own.mailFolder)).map(({ to }) => to);
    },
  };
}

test('someone who is removed before their mail is sent gets none', async () => {
  const own = await holdMail();
  const agent = await own.user('agent');
  await setTeam(agent, [ANA, BEN]);
  await setTeam(agent, [BEN]);
  expect(await own.deliver()).toEqual([BEN]);
});

test('adding and removing floods nobody, however the address is spelled, and the last add still counts', async () => {
  const own = await holdMail();
  const agent = await own.user('agent');
  const spellings = [0, 1, 2, 3, 4].map((n) => `pat+${n}@example.com`);
  for (const email of spellings) {
    await setTeam(agent, [email]);
    await own.deliver();
  }
  expect(await own.deliver()).toEqual(spellings.slice(0, 3));
  expect((await teamOf(agent)).subscription_users).toEqual(spellings.slice(-1));

  // The mails that were left out used up nothing of what other agents may send.
  for (let n = 0; n < 8; n++) await setTeam(await own.user('other'), ['pat@example.com']);
  expect(await own.deliver()).toHaveLength(10);
});

test('one agent can mail only twenty people a day', async () => {
  const own = await holdMail();
  const agent = await own.user('agent');
  const four = () => ['a', 'b', 'c', 'd'].map(uniqueEmail);
  for (let round = 0; round < 6; round++) {
    await setTeam(agent, four());
    await own.deliver();
  }
  expect(await own.deliver()).toHaveLength(20);

  own.wait(DAY_MS);
  await setTeam(await own.signIn(agent.email), four());
  expect(await own.deliver()).toHaveLength(24);
});
