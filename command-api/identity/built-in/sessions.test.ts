import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { connect } from '#ops/database/connect.ts';
import { createTestDatabase, silentLogger } from '#ops/testing/database.ts';
import { hashPassword } from '#workers/identity/passwords.ts';
import { identityMigrations, tables, withAddressLock } from '#workers/identity/tables.ts';
import { createConfirmedUser } from '#workers/identity/users.ts';
import { DAY_MS, HOUR_MS } from '#workers/limits/limits.ts';
import { outcome, PASSWORD, startBuiltIn } from '../testing/built-in.ts';
import { loadSigningKey } from './tokens.ts';

const NEW_PASSWORD = 'Keys4theBuyer';

let site;
let other;
beforeAll(async () => {
  site = await startBuiltIn();
  other = await site.addServer();
});
afterAll(() => site.stop());

const signOut = (_email, { AccessToken }) => site.call('GlobalSignOut', { AccessToken });

async function reset(email) {
  await site.forgot(email);
  await site.reset(email, await site.codeFor(email), NEW_PASSWORD);
}

const changePassword = (_email, { AccessToken }) =>
  site.call('ChangePassword', { AccessToken, PreviousPassword: PASSWORD, ProposedPassword: NEW_PASSWORD });

describe.each([
  ['signing out', signOut, 'NotAuthorizedException'],
  ['a reset', reset, 'NotAuthorizedException'],
  ['a change of password', changePassword, 'ok'],
])('%s', (_, end, ownRefresh) => {
  test("ends the user's sessions at once on every server, and nobody else's", async () => {
    const [email, bystander] = [await site.newUser(), await site.newUser()];
    const [own, stolen, kept] = await Promise.all([email, email, bystander].map((who) => site.signIn(who)));
    for (const server of [site, other]) expect(await server.whoIs(stolen.IdToken)).toMatchObject({ email });

    // Constant use keeps the other server's knowledge of the session as fresh as it can be.
    let ended = false;
    const ending = end(email, own).finally(() => {
      ended = true;
    });
    while (!ended) await other.whoIs(stolen.IdToken);
    await ending;

    for (const server of [other, site]) {
      expect(await server.whoIs(stolen.IdToken)).toBe(401);
      expect(await server.whoIs(kept.IdToken)).toMatchObject({ email: bystander });
    }
    expect(await outcome(other.refresh(stolen.RefreshToken))).toBe('NotAuthorizedException');
    expect(await outcome(other.call('GetUser', stolen))).toBe('NotAuthorizedException');
    expect(await outcome(other.refresh(own.RefreshToken))).toBe(ownRefresh);
  });
});

test('a login right after a sign-out stands', async () => {
  const email = await site.newUser();
  await signOut(email, await site.signIn(email));
  expect(await other.whoIs((await site.signIn(email)).IdToken)).toMatchObject({ email });
});

test('a login with the old password that is overtaken by a new one fails', async () => {
  const email = await site.newUser();
  const { db, pool } = site.database;
  let login;
  await withAddressLock(db, email, async (tx) => {
    login = outcome(site.signIn(email));
    await vi.waitFor(async () => {
      const waiting = `select from pg_stat_activity where datname = current_database() and wait_event = 'advisory'`;
      expect((await pool.query(waiting)).rowCount).toBe(1);
    }, 20_000);
    const password_hash = await hashPassword(NEW_PASSWORD);
    await tables(tx)
      .updateTable('identity_users')
      .set({ password_hash })
      .where('email', '=', email)
      .execute();
  });
  expect(await login).toBe('NotAuthorizedException');
});

test('a change of password withdraws a reset code', async () => {
  const email = await site.newUser();
  await site.forgot(email);
  await changePassword(email, await site.signIn(email));
  expect(await outcome(site.reset(email, await site.codeFor(email), PASSWORD))).toBe('CodeMismatchException');
});

test('a session that is in use costs no query of its own, even in a burst', async () => {
  const queries = [];
  const db = site.database.db.withPlugin({
    transformQuery: ({ node }) => {
      queries.push(JSON.stringify(node));
      return node;
    },
    transformResult: async ({ result }) => result,
  });
  const server = await site.addServer({ db });
  const { IdToken } = await site.signIn(await site.newUser());
  const burst = await Promise.all(Array.from({ length: 20 }, () => server.whoIs(IdToken)));
  for (const user of burst) expect(user).toHaveProperty('email');
  for (let n = 0; n < 20; n++) expect(await server.whoIs(IdToken)).toHaveProperty('email');
  expect(queries.filter((query) => query.includes('identity_sessions'))).toHaveLength(1);
});

test('tokens last an hour, and can be renewed for 29 days', async () => {
  const tokens = await site.signIn(await site.newUser());
  expect(await site.whoIs(tokens.IdToken)).toHaveProperty('email');
  site.letPass(HOUR_MS);
  expect(await site.whoIs(tokens.IdToken)).toBe(401);
  expect(await outcome(site.call('GetUser', tokens))).toBe('NotAuthorizedException');
  site.letPass(29 * DAY_MS - 2 * HOUR_MS);
  expect(await site.whoIs((await site.refresh(tokens.RefreshToken)).IdToken)).toHaveProperty('email');
  site.letPass(HOUR_MS);
  expect(await outcome(site.refresh(tokens.RefreshToken))).toBe('NotAuthorizedException');
});

test('tokens outlive a restart at another address', async () => {
  const { IdToken, RefreshToken } = await site.signIn(await site.newUser());
  const moved = await site.addServer({ publicUrl: 'https://moved.example.com:8443' });
  expect(moved.provider.client.endpoint).toBe('https://moved.example.com:8443/identity/');
  expect(await moved.whoIs(IdToken)).toHaveProperty('email');
  expect(await outcome(moved.refresh(RefreshToken))).toBe('ok');
});

test("servers that start together share one key, and another installation's is refused", async () => {
  const elsewhere = await createTestDatabase(identityMigrations);
  const keys = await Promise.all([1, 2, 3].map(() => loadSigningKey(elsewhere.db))).finally(elsewhere.drop);
  expect(new Set(keys.map((key) => key.publicKey)).size).toBe(1);

  const tokens = await site.signIn(await site.newUser());
  const resigned = (token) => keys[0].sign(JSON.parse(Buffer.from(token.split('.')[1], 'base64url')));
  expect(await site.whoIs(resigned(tokens.IdToken))).toBe(401);
  for (const AccessToken of [resigned(tokens.AccessToken), tokens.IdToken]) {
    expect(await outcome(site.call('GetUser', { AccessToken }))).toBe('NotAuthorizedException');
  }
});

test('passwords and refresh tokens are stored only as hashes, and equal passwords differently', async () => {
  // Not `site.newUser`, whose hashes are not the product's.
  const emails = ['one@example.com', 'other@example.com'];
  for (const email of emails) await createConfirmedUser(site.database.db, { email, password: PASSWORD });
  const { RefreshToken } = await site.signIn(emails[0]);
  const { rows } = await site.database.pool.query(
    'select * from identity_users u left join identity_sessions s on s.user_id = u.id where u.email = any($1)',
    [emails],
  );
  for (const secret of [PASSWORD, RefreshToken]) expect(JSON.stringify(rows)).not.toContain(secret);
  expect(new Set(rows.map((row) => row.password_hash)).size).toBe(2);
});

test('a database that is away is an outage, which ends no session', async () => {
  const connection = connect(site.database.url, silentLogger);
  const server = await site.addServer({ db: connection.db });
  const { IdToken, RefreshToken } = await site.signIn(await site.newUser());
  const refused = Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' });
  const outage = vi.spyOn(connection.pool, 'connect').mockRejectedValue(refused);
  expect(await server.whoIs(IdToken)).toBe(503);
  await expect(server.refresh(RefreshToken)).rejects.toMatchObject({
    status: 503,
    name: 'InternalErrorException',
  });
  outage.mockRestore();
  await vi.waitFor(async () => expect(await server.whoIs(IdToken)).toHaveProperty('email'), 20_000);
  await connection.close();
});

test('revoking a refresh token ends that session alone, and can be repeated', async () => {
  const email = await site.newUser();
  const [laptop, phone] = [await site.signIn(email), await site.signIn(email)];
  for (const _ of [1, 2]) await site.call('RevokeToken', { Token: laptop.RefreshToken });
  expect(await site.whoIs(laptop.IdToken)).toBe(401);
  await expect(site.refresh(laptop.RefreshToken)).rejects.toMatchObject({ name: 'NotAuthorizedException' });
  expect(await site.whoIs(phone.IdToken)).toMatchObject({ email });
});
