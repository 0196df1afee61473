import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

let server;
let agent;
beforeAll(async () => {
  server = await startProduct();
  agent = await server.user('agent');
});
afterAll(() => server.stop());

const invite = (user, friend_email, fields = {}) =>
  user.post('/invitations', { invitation_id: randomUUID(), friend_email, ...fields });
const queuedFor = async (email) =>
  (await server.db.selectFrom('mail_outbox').select('key').where('recipient', '=', email).execute()).length;

it('needs a login', async () => {
  expect((await invite(server.anonymous, uniqueEmail('friend'))).status).toBe(401);
});

it('mails the friend in the name of the caller, and keeps the message as text', async () => {
  const friend = uniqueEmail('friend');
  const message = '<b>Try this</b>\r\nhttps://example.com/pay';
  await invite(agent, friend.toUpperCase(), { realtor_email: 'broker@example.com', message });

  const mail = await waitForMail(server.mailFolder, friend);
  expect(mail.subject).toBe(`${agent.email} invites you to Closing Countdown`);
  expect(mail.headers['reply-to']).toBe(agent.email);
  expect(mail.text).toContain('> <b>Try this</b>\n> https://example.com/pay');
  expect(mail.text).not.toContain('broker@example.com');
  expect(mail.html).not.toContain('<b>');
  expect(mail.html.match(/href="[^"]*"/g)).toEqual([`href="${server.url}/landing"`]);
});

it('needs no message', async () => {
  const friend = uniqueEmail('friend');
  await invite(agent, friend, { message: '' });
  expect((await waitForMail(server.mailFolder, friend)).text).not.toContain('They wrote');
});

it.each([
  ['friend_email', '', 'Friend Email is a required field'],
  ['friend_email', 'a@example.com\nBcc: b@example.com', 'Please enter valid email'],
  ['message', 'm'.repeat(1001), 'Message can have at most 1,000 characters'],
  ['invitation_id', '7', 'invitation_id must be a UUID'],
])('refuses a bad %s (%#)', async (field, value, error) => {
  const reply = await invite(agent, 'friend@example.com', { [field]: value });
  expect(reply).toMatchObject({ status: 400, body: { fields: { [field]: error } } });
});

it("sends a repeated invitation once, and lets nobody use up another's id", async () => {
  const friend = uniqueEmail('friend');
  const same = { invitation_id: randomUUID() };
  const replies = await Promise.all(Array.from({ length: 5 }, () => invite(agent, friend, same)));
  expect(replies.map(({ body }) => body)).toEqual(Array(5).fill(same));
  expect(await queuedFor(friend)).toBe(1);

  await invite(await server.user('other'), friend, same);
  expect(await queuedFor(friend)).toBe(2);
});

it('sends a retry whose address was corrected', async () => {
  const [sender, friend, same] = [
    await server.user('sender'),
    uniqueEmail('friend'),
    { invitation_id: randomUUID() },
  ];
  await invite(sender, uniqueEmail('mistyped'), same);
  await invite(sender, friend, same);
  expect(await queuedFor(friend)).toBe(1);
});

it('sends one inbox three invitations a week, whoever asks and however it is spelt', async () => {
  const other = await server.user('other');
  expect((await invite(agent, 'patsample@example.com')).status).toBe(200);
  expect((await invite(agent, 'patsample+1@example.com')).status).toBe(200);
  expect((await invite(other, 'pat.sample@example.com')).status).toBe(200);
  expect((await invite(other, 'p.atsample+2@example.com')).status).toBe(429);
  expect(await queuedFor('p.atsample+2@example.com')).toBe(0);
});

it('lets one account send 20 a day', async () => {
  const eager = await server.user('eager');
  const replies = await Promise.all(Array.from({ length: 22 }, () => invite(eager, uniqueEmail('friend'))));
  expect(replies.map(({ status }) => status).sort()).toEqual([...Array(20).fill(200), 429, 429]);
});
