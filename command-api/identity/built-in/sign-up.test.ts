import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { identityCleanUp } from '#workers/identity/clean-up.ts';
import { DAY_MS, HOUR_MS } from '#workers/limits/limits.ts';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';

const STRANGERS_PASSWORD = 'Stranger2thief';
const OTHER_NETWORK = '198.51.100.7';
const WRONG_CODE = '000000';

let site;
beforeAll(async () => {
  site = await startBuiltIn();
});
afterAll(() => site.stop());

async function expectOnlyOwnerGetsIn(email) {
  expect(await outcome(site.signIn(email, STRANGERS_PASSWORD))).toBe('NotAuthorizedException');
  const user = await site.whoIs((await site.signIn(email)).IdToken);
  expect(user.email).toBe(email);
  expect(user.name).not.toBe('Stranger');
}

describe("registering another's address", () => {
  const stranger = (email, ip = '192.0.2.1') =>
    site.from(ip).signUp(email, STRANGERS_PASSWORD, { name: 'Stranger' });

  test('first gains nothing: the new sign-up and its code replace the old', async () => {
    const email = site.newEmail();
    await stranger(email);
    const oldCode = await site.codeFor(email);
    await site.signUp(email);
    expect(await outcome(site.confirm(email, oldCode))).toBe('CodeMismatchException');
    await site.confirm(email, await site.codeFor(email));
    await expectOnlyOwnerGetsIn(email);
  });

  test('second gains nothing, even on the same network, when the owner names their sign-up', async () => {
    const email = site.newEmail();
    const { UserSub } = await site.signUp(email);
    await stranger(email);
    await site.confirm(email, await site.codeFor(email), UserSub);
    await expectOnlyOwnerGetsIn(email);
  });

  test('second gains nothing from another network when the owner names none', async () => {
    const email = site.newEmail();
    await site.signUp(email);
    await stranger(email, OTHER_NETWORK);
    await site.confirm(email, await site.codeFor(email));
    await expectOnlyOwnerGetsIn(email);
  });

  test('admits nobody when it is unknown whose sign-up a code is for', async () => {
    const email = site.newEmail();
    await site.signUp(email);
    await stranger(email, OTHER_NETWORK);
    const code = await site.codeFor(email);
    await expect(site.from('203.0.113.9').confirm(email, code)).rejects.toThrow(/register again/);
    await expect(site.confirm(email, code, 'no-such-sign-up')).rejects.toThrow(/register again/);
    await site.confirm(email, code);
    await expectOnlyOwnerGetsIn(email);
  });

  test('gains nothing when the owner comes in by a password reset', async () => {
    const email = site.newEmail();
    await stranger(email, OTHER_NETWORK);
    const confirmationCode = await site.codeFor(email);
    await site.forgot(email);
    await site.reset(email, await site.codeFor(email), PASSWORD);
    expect(await outcome(site.confirm(email, confirmationCode))).toBe('CodeMismatchException');
    await expectOnlyOwnerGetsIn(email);
  });

  test('changes nothing once it is confirmed, however it is spelled', async () => {
    const email = await site.newUser();
    expect(await outcome(stranger(` ${email.toUpperCase()}`))).toBe('UsernameExistsException');
    expect(await site.mailTo(email)).toEqual([]);
    await expectOnlyOwnerGetsIn(email);
  });

  test('cannot be done through the email attribute, nor verified by claiming so', async () => {
    const email = site.newEmail();
    for (const attributes of [{ email: 'other@example.com' }, { email_verified: 'true' }]) {
      expect(await outcome(site.signUp(email, PASSWORD, attributes))).toBe('InvalidParameterException');
    }
  });
});

describe('a code', () => {
  async function pending() {
    const email = site.newEmail();
    await site.signUp(email);
    return { email, code: await site.codeFor(email) };
  }

  test('confirms a lone sign-up from any device', async () => {
    const { email, code } = await pending();
    await site.from(OTHER_NETWORK).confirm(email, ` ${code} `);
    expect(await outcome(site.signIn(email))).toBe('ok');
  });

  test('that has confirmed its address says so, to its holder alone', async () => {
    const { email, code } = await pending();
    const outcomes = await Promise.all([1, 2].map(() => outcome(site.confirm(email, code))));
    expect(outcomes.toSorted()).toEqual(['NotAuthorizedException', 'ok']);
    await expect(site.confirm(email, code)).rejects.toThrow('Current status is CONFIRMED');
    expect(await outcome(site.confirm(email, WRONG_CODE))).toBe('CodeMismatchException');
  });

  test('works once, even when sent several times at once', async () => {
    const email = await site.newUser();
    await site.forgot(email);
    const code = await site.codeFor(email);
    const outcomes = await Promise.all(
      [1, 2, 3].map((n) => outcome(site.reset(email, code, `Made-up-password-${n}`))),
    );
    expect(outcomes.toSorted()).toEqual(['CodeMismatchException', 'CodeMismatchException', 'ok']);
  });

  test('serves only its own purpose and address', async () => {
    const [first, second] = [await pending(), await pending()];
    expect(await outcome(site.reset(first.email, first.code, PASSWORD))).toBe('CodeMismatchException');
    expect(await outcome(site.confirm(second.email, first.code))).toBe('CodeMismatchException');
  });

  test('allows five tries, however many come at once to however many servers', async () => {
    const { email, code } = await pending();
    const servers = [site, await site.addServer()];
    const guesses = Array.from({ length: 30 }, (_, n) => servers[n % 2].from(`203.0.113.${n}`));
    const outcomes = await Promise.all(guesses.map((guess) => outcome(guess.confirm(email, WRONG_CODE))));
    expect(outcomes.filter((name) => name === 'CodeMismatchException')).toHaveLength(5);
    expect(await outcome(site.confirm(email, code))).toBe('TooManyFailedAttemptsException');
    await site.resend(email);
    expect(await outcome(site.confirm(email, await site.codeFor(email)))).toBe('ok');
  });

  test('expires: after an hour for a reset, after a day for a sign-up', async () => {
    const [early, late, user] = [await pending(), await pending(), await site.newUser()];
    await site.forgot(user);
    const resetCode = await site.codeFor(user);
    site.letPass(HOUR_MS);
    expect(await outcome(site.reset(user, resetCode, PASSWORD))).toBe('ExpiredCodeException');
    expect(await outcome(site.confirm(early.email, early.code))).toBe('ok');
    site.letPass(23 * HOUR_MS);
    expect(await outcome(site.confirm(late.email, late.code))).toBe('ExpiredCodeException');
  });

  test('is the only six-digit number in its mail, which holds nothing that was typed', async () => {
    const email = '654321@example.com';
    await site.signUp(email, PASSWORD, { name: 'Wire to 123456' });
    const [mail] = await site.mailTo(email);
    expect(mail.text.match(/\d{6,}/g)).toEqual([await site.codeFor(email)]);
    expect(mail.html).not.toContain('Wire to');
  });
});

test('outside sign-up, no answer tells whether an address has an account', async () => {
  const unconfirmed = site.newEmail();
  await site.signUp(unconfirmed);
  const unknown = site.newEmail();
  async function answersFor(email) {
    const calls = [
      () => site.signIn(email, 'Wrong2password'),
      () => site.resend(email),
      () => site.forgot(email),
      ...Array(6).fill(() => site.confirm(email, WRONG_CODE)),
      ...Array(6).fill(() => site.reset(email, WRONG_CODE, PASSWORD)),
    ];
    const answers = [];
    for (const call of calls) answers.push(await call().catch(String));
    return answers;
  }
  const expected = await answersFor(unknown);
  expect(await answersFor(unconfirmed)).toEqual(expected);
  expect(await answersFor(await site.newUser())).toEqual(expected);
  expect(await site.mailTo(unknown)).toEqual([]);
});

test('the clean-up removes what has lapsed, and nothing that is in use', async () => {
  const [abandoned, revived, user] = [site.newEmail(), site.newEmail(), await site.newUser()];
  await Promise.all([site.signUp(abandoned), site.signUp(revived), site.signIn(user)]);
  site.letPass(31 * DAY_MS);
  await site.resend(revived);
  const { RefreshToken } = await site.signIn(user);
  await identityCleanUp({ db: site.database.db, clock: site.clock }).run();

  const rowsOf = async (table) => (await site.database.pool.query(`select * from identity_${table}`)).rows;
  expect(await rowsOf('sign_ups')).toMatchObject([{ email: revived }]);
  expect(await rowsOf('codes')).toMatchObject([{ email: revived }]);
  expect(await rowsOf('sessions')).toHaveLength(1);
  expect(await outcome(site.refresh(RefreshToken))).toBe('ok');
  expect(await outcome(site.confirm(revived, await site.codeFor(revived)))).toBe('ok');
});

test("a reset that admits an address keeps the name from the caller's own sign-up, and from no other", async () => {
  const email = site.newEmail();
  const { UserSub } = await site.signUp(email, PASSWORD, { name: 'Olive Owner' });
  await site.signUp(email, PASSWORD, { name: 'Stranger' });
  await site.forgot(email);
  await site.reset(email, await site.codeFor(email), PASSWORD, UserSub);
  expect(await site.whoIs((await site.signIn(email)).IdToken)).toMatchObject({ name: 'Olive Owner' });
});
