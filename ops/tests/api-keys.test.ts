import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { extractText } from 'unpdf';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BAD_TOKENS_PER_MINUTE } from '#command-api/identity/authenticate.ts';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { MAX_KEYS } from '#domain/api-keys/input.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { apiClient } from '#ops/testing/client.ts';
import { PASSWORD, startProduct } from '#ops/testing/product.ts';
import { parseHistory } from '#ops/verify/read-export.ts';
import { download } from '#ops/verify/testing/download.ts';
import { exportFaults } from '#ops/verify/verify-export.ts';
import { keyEndingsJob } from '#workers/api-keys/record.ts';
import { codeIn, waitForMail } from '#workers/outbox/testing/mail-folder.ts';

// Keys are made and ended on one server, and used on another that shares only its database.
let app;
let other;
let ahead = 0;
beforeAll(async () => {
  const clock = () => new Date(Date.now() + ahead).toISOString();
  app = await startProduct({ clock });
  other = await startProduct({ env: { ...app.env, PUBLIC_URL: app.url }, only: 'api', clock });
});
afterAll(async () => {
  await other?.stop();
  await app?.stop();
});

async function keyOf(maker, fields = {}) {
  const { status, body } = await maker.post('/api-keys', { name: 'CRM', scope: 'write', ...fields });
  expect(status, body.error).toBe(201);
  return { ...body, ...apiClient(other.url, body.key) };
}

const listed = async (user) => (await user.get('/api-keys')).body.Items;
const statusOf = async (key) => (await key.get('/brokerage')).status;
const identity = (operation, body) =>
  callIdentity(`${app.url}/identity/`, operation, { ClientId: 'closingcountdown', ...body });

async function keyEvents(repository, id) {
  await keyEndingsJob(app.product.deps).run(new AbortController().signal);
  return (await app.product.deps[repository].events(id))
    .filter(({ type }) => type.startsWith('ApiKey'))
    .map(({ type, data, actor }) => [type, data.cause ?? data.scope, actor.email ?? actor.kind]);
}

test('a key is shown once, mailed about, noted when used, and ends everywhere when revoked', async () => {
  const agent = await app.user('agent');
  const make = () => agent.post('/api-keys', { name: 'CRM', scope: 'read' }, { 'idempotency-key': 'one' });
  const { key, key_id } = (await make()).body;
  expect(key).toMatch(/^ccd_key_[0-9a-f]{64}$/);
  expect(await make()).toMatchObject({ status: 409, body: { error: expect.stringMatching(/already made/) } });
  expect(await listed(agent)).toMatchObject([{ key_id, last_four: key.slice(-4), last_used_at: null }]);
  const mail = await waitForMail(app.mailFolder, agent.email, { subject: /new API key/ });
  const { rows } = await sql`select k::text from api_keys k`.execute(app.db);
  const events = await app.product.deps.accounts.events(accountIdOf(agent.email));
  expect(JSON.stringify([mail, rows, events, app.log])).not.toContain(key.slice(8));

  const usedAt = async () => {
    expect((await apiClient(other.url, key).get('/contracts')).status).toBe(200);
    return (await listed(agent))[0].last_used_at;
  };
  const first = await usedAt();
  expect(await usedAt()).toBe(first);
  ahead += 61_000;
  expect(Date.parse(await usedAt())).toBeGreaterThan(Date.parse(first));

  const live = await fetch(`${other.url}/api/live`, { headers: { authorization: `Bearer ${key}` } });
  for (const _ of [1, 2]) expect((await agent.post('/api-keys/revoke', { key_id })).status).toBe(200);
  expect(await statusOf(apiClient(other.url, key))).toBe(401);
  expect(await live.text(), 'the stream ends, and tells nothing more').not.toContain('data:');
  expect(await listed(agent)).toEqual([]);
  expect(await keyEvents('accounts', accountIdOf(agent.email))).toEqual([
    ['ApiKeyMade', 'read', agent.email],
    ['ApiKeyRevoked', 'revoked', agent.email],
  ]);
});

test("a key has its maker's rights of the moment, and the history and its exports name it", async () => {
  const [agent, coordinator] = [await app.user('agent'), await app.user('coordinator')];
  await agent.patch('/sub-users', { subscription_users: [coordinator.email] });
  const contract_id = await agent.createContract();
  const key = await keyOf(coordinator);
  await key.editContract(contract_id, { city: 'Mesa' });

  const { Items } = (await agent.get('/contract/history', { contract_id })).body;
  expect(Items[0]).not.toHaveProperty('key');
  expect(Items.at(-1)).toMatchObject({ key: { key_id: key.key_id, name: 'CRM' }, acting_for: agent.email });
  expect(Items.at(-1).actor).toEqual({ kind: 'user', email: coordinator.email });
  const exported = async (format) => (await download(app, agent, contract_id, format)).file;
  expect(String(await exported('csv'))).toContain(`${coordinator.email}, through the key “CRM”`);
  const pdf = await extractText(new Uint8Array(await exported('pdf')), { mergePages: true });
  expect(pdf.text).toMatch(/through\s+the\s+key\s+“CRM”/);
  const signed = String(await exported('json'));
  const faultsOf = (text) => exportFaults(parseHistory('history.json', Buffer.from(text)));
  expect(faultsOf(signed)).toEqual([]);
  expect(faultsOf(signed.replaceAll('"CRM"', '"Other"')).join()).toMatch(/version 2/i);

  await agent.patch('/sub-users', { subscription_users: [] });
  expect((await key.get('/contract', { contract_id })).status).toBe(403);
});

test("a brokerage's key is every broker's to see and revoke, and ends for good with its maker's office", async () => {
  const [owner, partner, agent] = await Promise.all(
    ['owner', 'partner', 'agent'].map((who) => app.user(who)),
  );
  const { brokerage_id } = (await owner.post('/brokerage', { name: 'Sample Realty' })).body;
  const setRole = (role) => owner.patch('/brokerage/member', { email: partner.email, role });
  for (const member of [partner, agent]) {
    await owner.post('/brokerage/invite', { email: member.email });
    await member.post('/brokerage/join', { brokerage_id });
  }
  await setRole('broker');
  const office = { name: 'Accounting', scope: 'write', brokerage: true };
  expect((await agent.post('/api-keys', office)).status).toBe(403);
  const [first, second, personal] = [
    await keyOf(partner, office),
    await keyOf(partner, office),
    await keyOf(partner),
  ];
  expect((await listed(owner)).map(({ key_id }) => key_id).sort()).toEqual(
    [first.key_id, second.key_id].sort(),
  );
  expect(await listed(agent)).toEqual([]);

  // On its maker's own file too, it is only a broker.
  const contract_id = await partner.createContract();
  await partner.post('/contract/todo', { contract_id, title: 'For editors' });
  const history = async (key) => JSON.stringify((await key.get('/contract/history', { contract_id })).body);
  expect((await first.readContract(contract_id)).rights).toEqual([
    'view',
    'internal',
    'restore',
    'supervise',
  ]);
  expect(await history(first)).not.toContain('For editors');
  expect(await history(personal)).toContain('For editors');

  const revoke = async (who, { key_id }) => (await who.post('/api-keys/revoke', { key_id })).status;
  expect([await revoke(agent, first), await revoke(owner, personal), await revoke(owner, first)]).toEqual([
    404, 404, 200,
  ]);
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  await setRole('agent');
  expect([await statusOf(second), await statusOf(personal)]).toEqual([401, 200]);
  await setRole('broker');
  expect(await statusOf(second)).toBe(401);
  expect((await keyEvents('brokerages', brokerage_id)).slice(2)).toEqual([
    ['ApiKeyRevoked', 'revoked', owner.email],
    ['ApiKeyRevoked', 'broker-left', 'system'],
  ]);
  await waitForMail(app.mailFolder, owner.email, { subject: /key has stopped/ });
});

const NEW_PASSWORD = 'Another-made-up-1';

test.each(
  Object.entries({
    'logging out everywhere': ({ tokens }) => identity('GlobalSignOut', { AccessToken: tokens.AccessToken }),
    'a change of password': ({ tokens: { AccessToken } }) =>
      identity('ChangePassword', { AccessToken, PreviousPassword: PASSWORD, ProposedPassword: NEW_PASSWORD }),
    async 'a password reset'({ email: Username }) {
      await identity('ForgotPassword', { Username });
      const mail = await waitForMail(app.mailFolder, Username, { subject: /reset|code/i });
      const ConfirmationCode = codeIn([mail].flat().at(-1));
      await identity('ConfirmForgotPassword', { Username, ConfirmationCode, Password: NEW_PASSWORD });
    },
    'revoking all': (user) => user.post('/api-keys/revoke-all'),
  }),
)("%s ends all of that user's keys, and an older token makes no more", async (_name, shutOut) => {
  const [user, bystander] = [await app.user('broker'), await app.user('bystander')];
  await user.post('/brokerage', { name: 'Sample Realty' });
  const keys = [await keyOf(user), await keyOf(user, { brokerage: true }), await keyOf(bystander)];
  await shutOut(user);
  expect(await Promise.all(keys.map(statusOf))).toEqual([401, 401, 200]);
  expect((await user.post('/api-keys', { name: 'Again', scope: 'read' })).status).toBe(401);
  expect((await keyEvents('accounts', accountIdOf(user.email))).at(-1)).toEqual([
    'ApiKeyRevoked',
    'account-secured',
    user.email,
  ]);
  const again = await app.signIn(user.email, NEW_PASSWORD).catch(() => app.signIn(user.email));
  expect(await statusOf(await keyOf(again))).toBe(200);
});

test('the cap holds for keys that are made at once, and a revoked key frees its place', async () => {
  const agent = await app.user('agent');
  const make = () => agent.post('/api-keys', { name: 'CRM', scope: 'read' });
  const replies = await Promise.all(Array.from({ length: MAX_KEYS + 3 }, make));
  expect(replies.filter(({ status }) => status === 400)).toHaveLength(3);
  const [{ key_id }, ...rest] = await listed(agent);
  expect(rest).toHaveLength(MAX_KEYS - 1);
  await agent.post('/api-keys/revoke', { key_id });
  expect((await make()).status).toBe(201);
});

test("the reference's worked example runs", async () => {
  const agent = await app.user('agent');
  const example = resolve(import.meta.dirname, '../../web/features/site/api-reference/example.mjs');
  const env = { SERVER: app.url, KEY: (await keyOf(agent)).key };
  const { stdout } = await promisify(execFile)(process.execPath, [example], { env });
  expect(stdout).toMatch(/^12 Example Way closes \d{4}-\d\d-\d\d$/m);
  expect(stdout).toMatch(/completed.* \[CRM\]$/im);
});

test('bad keys count as bad tokens, and never lock out a good one', async () => {
  const key = await keyOf(await app.user('agent'));
  ahead += 61_000;
  for (let tries = 0; tries < BAD_TOKENS_PER_MINUTE - 1; tries++) await statusOf(apiClient(other.url, 'bad'));
  const guess = apiClient(other.url, 'ccd_key_guessed');
  expect([await statusOf(guess), await statusOf(guess), await statusOf(key)]).toEqual([401, 429, 200]);
});
