import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { consume, DAY_MS, HOUR_MS, MINUTE_MS } from '#workers/limits/limits.ts';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';
import { wrongPasswordsFor } from './identity-limits.ts';

const WRONG = 'Wrong2password';
const LIMITED = 'TooManyRequestsException';

let site;
beforeAll(async () => {
  site = await startBuiltIn();
});
beforeEach(() => site.letPass(DAY_MS));
afterAll(() => site.stop());

/** Makes the calls at once, and counts each outcome. */
async function tally(times, call) {
  const counts = {};
  for (const name of await Promise.all(Array.from({ length: times }, (_, n) => outcome(call(n))))) {
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}

test('a stranger gets ten guesses at a password, and does not lock its owner out', async () => {
  const email = await site.newUser();
  const stranger = site.from('198.51.100.7');
  expect(await tally(120, () => stranger.signIn(email, WRONG))).toEqual({
    NotAuthorizedException: 10,
    [LIMITED]: 110,
  });
  await expect(stranger.signIn(email)).rejects.toMatchObject({
    status: 429,
    message: 'Too many attempts. Please try again in 15 minutes.',
  });
  expect(await outcome(site.signIn(email))).toBe('ok');
  site.letPass(15 * MINUTE_MS);
  expect(await outcome(stranger.signIn(email))).toBe('ok');
});

test('guesses from many networks stop at a hundred an hour, and a reset lets the owner in', async () => {
  const email = await site.newUser();
  for (let n = 0; n < 99; n++) {
    await consume(site.database.db, wrongPasswordsFor(email, { network: `203.0.113.${n}` }), site.clock());
  }
  expect(await outcome(site.from('198.51.100.1').signIn(email, WRONG))).toBe('NotAuthorizedException');
  expect(await outcome(site.from('198.51.100.2').signIn(email, WRONG))).toBe(LIMITED);
  await site.forgot(email);
  await site.reset(email, await site.codeFor(email), PASSWORD);
  expect(await outcome(site.signIn(email))).toBe('ok');
});

test('a stolen session gives no more guesses at the password', async () => {
  const { AccessToken } = await site.signIn(await site.newUser());
  const guess = { AccessToken, PreviousPassword: WRONG, ProposedPassword: WRONG };
  expect(await tally(12, () => site.call('ChangePassword', guess))).toEqual({
    NotAuthorizedException: 10,
    [LIMITED]: 2,
  });
});

test('successful logins count toward no limit, even all at once', async () => {
  const email = await site.newUser();
  await site.database.pool.query('delete from limit_counters');
  expect(await tally(12, () => site.signIn(email))).toEqual({ ok: 12 });
  expect((await site.database.pool.query('select from limit_counters')).rowCount).toBe(0);
});

test('an address gets five code mails an hour and ten a day, whoever asks and however', async () => {
  const email = site.newEmail();
  await site.signUp(email);
  const flood = () =>
    tally(9, (n) => site.from(`203.0.113.${n}`)[['signUp', 'resend', 'forgot'][n % 3]](email));
  const totals = [];
  for (let hour = 0; hour < 3; hour++) {
    await flood();
    totals.push((await site.mailTo(email)).length);
    site.letPass(HOUR_MS);
  }
  expect(totals).toEqual([5, 10, 10]);
});

test('a refused request for a code leaves the last one good', async () => {
  const email = site.newEmail();
  await site.signUp(email);
  for (let n = 0; n < 4; n++) {
    await site.mailTo(email);
    await site.resend(email);
  }
  expect(await outcome(site.signUp(email, WRONG))).toBe(LIMITED);
  await site.confirm(email, await site.codeFor(email));
  expect(await outcome(site.signIn(email))).toBe('ok');
});

test("twenty people sign up together behind one address, however low the API's limit", async () => {
  const office = await site.addServer({ requestsPerMinute: 5 });
  const emails = Array.from({ length: 20 }, site.newEmail);
  expect(await tally(20, (n) => office.signUp(emails[n]))).toEqual({ ok: 20 });
  expect(await tally(20, (n) => office.confirm(emails[n], '000000'))).toEqual({ CodeMismatchException: 20 });
  const codes = [];
  for (const email of emails) codes.push(await site.codeFor(email));
  expect(await tally(20, (n) => office.confirm(emails[n], codes[n]))).toEqual({ ok: 20 });
});

test("one network's code requests and wrong guesses are limited in step with the API's limit", async () => {
  const server = await site.addServer({ requestsPerMinute: 120 });
  const ask = (caller) => caller.forgot(site.newEmail());
  const guess = (caller) => caller.confirm(site.newEmail(), '000000');
  expect(await tally(125, () => ask(server))).toEqual({ ok: 120, [LIMITED]: 5 });
  expect(await tally(65, () => guess(server))).toEqual({ CodeMismatchException: 60, [LIMITED]: 5 });
  expect(await outcome(server.signUp(await site.newUser()))).toBe(LIMITED);
  expect(await outcome(ask(server.from('198.51.100.7')))).toBe('ok');
  expect(await outcome(guess(server.from('198.51.100.7')))).toBe('CodeMismatchException');
});
