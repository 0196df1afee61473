import { createHmac, createSign, generateKeyPairSync } from 'node:crypto';
import Fastify from 'fastify';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { BAD_TOKENS_PER_MINUTE, UNKNOWN_KEYS_PER_MINUTE } from './authenticate.ts';
import { createCognitoIdentity } from './cognito-identity.ts';
import { serve } from './testing/served.ts';

const newKey = () => generateKeyPairSync('rsa', { modulusLength: 2048 });
const [poolKey, otherKey] = [newKey(), newKey()];
const POOL = { userPoolId: 'us-west-2_Example', clientId: 'web' };
const NOW = Date.parse('2027-03-01T12:00:00Z') / 1000;
const DANA = { email: 'dana@example.com', name: 'Dana', phone: '+16025550100' };

/** A user pool's key server, and an API that trusts it. */
async function startPool() {
  const state = { keys: { first: poolKey }, now: NOW, answer: undefined, asked: [] };
  const keyServer = Fastify({ forceCloseConnections: true });
  keyServer.get('/*', (request, reply) => {
    state.asked.push(request.url);
    if (state.answer) return state.answer(reply);
    const jwk = ([kid, key]) => ({ kid, alg: 'RS256', ...key.publicKey.export({ format: 'jwk' }) });
    reply.send({ keys: Object.entries(state.keys).map(jwk) });
  });
  const endpoint = await keyServer.listen({ host: '127.0.0.1', port: 0 });
  const provider = createCognitoIdentity({ ...POOL, endpoint });
  const api = await serve(provider, () => new Date(state.now * 1000).toISOString());

  function token(claims = {}, header = {}, sign = signWith(poolKey)) {
    const standard = {
      iss: provider.issuers[0],
      aud: 'web',
      token_use: 'id',
      exp: NOW + 3600,
      email_verified: true,
    };
    const text = [
      { alg: 'RS256', kid: 'first', ...header },
      { ...standard, email: DANA.email, name: DANA.name, phone_number: DANA.phone, ...claims },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
      .join('.');
    return `${text}.${sign(text)}`;
  }

  const stop = () => Promise.all([api.close(), keyServer.close()]);
  return { state, endpoint, token, whoIs: api.whoIs, stop };
}

const signWith = (key) => (text) => createSign('sha256').update(text).sign(key.privateKey, 'base64url');

async function ownPool() {
  const own = await startPool();
  onTestFinished(own.stop);
  return own;
}

let pool;
beforeAll(async () => {
  pool = await startPool();
});
afterAll(() => pool.stop());

test('a user pool is found in the region that its id names', () => {
  const { client, issuers } = createCognitoIdentity(POOL);
  expect(client).toEqual({ ...POOL, endpoint: 'https://cognito-idp.us-west-2.amazonaws.com/', isPool: true });
  expect(issuers[0]).toBe('https://cognito-idp.us-west-2.amazonaws.com/us-west-2_Example');
});

test('a pool may name itself by the updated form of issuer, and another pool may not', async () => {
  const from = (id) => pool.token({ iss: `https://issuer-cognito-idp.us-west-2.amazonaws.com/${id}` });
  expect(await pool.whoIs(from(POOL.userPoolId))).toEqual(DANA);
  expect(await pool.whoIs(from('us-west-2_Another'))).toBe(401);
});

test.each(['', 'Bearer ', 'bearer  '])('an id token is taken after "%s"', async (scheme) => {
  expect(await pool.whoIs(scheme + pool.token())).toEqual(DANA);
});

test('the address is put in lower case, and an unusable name or phone is dropped', async () => {
  const claims = { email: 'Dana@Example.com', email_verified: 'true', name: 'a\0', phone_number: 7 };
  expect(await pool.whoIs(pool.token(claims))).toEqual({ email: DANA.email, name: null, phone: null });
});

test.each([
  ...['iss', 'aud', 'exp', 'token_use', 'email', 'email_verified'].map((claim) => [claim, undefined]),
  ['iss', 'https://example.com/us-west-2_Example'],
  ['aud', 'another-client'],
  ['exp', NOW],
  ['exp', 'never'],
  ['token_use', 'access'],
  ['email_verified', false],
  ['email_verified', 'false'],
  ['email', 'dana@example.com,lee@example.com'],
  ['email', '\u212Aim@example.com'],
])('a well signed token whose %s is %s is refused', async (claim, value) => {
  expect(await pool.whoIs(pool.token({ [claim]: value }))).toBe(401);
});

test('a forged token is refused', async () => {
  const { token, whoIs } = pool;
  const publicPem = poolKey.publicKey.export({ type: 'spki', format: 'pem' });
  const forgeries = {
    'another key': token({}, {}, signWith(otherKey)),
    'an unknown key id': token({}, { kid: 'unknown' }),
    'no key id': token({}, { kid: undefined }),
    'a key id that is not text': token({}, { kid: {} }),
    'a key id that no URL can hold': token({}, { kid: '\ud800' }),
    'no signature': token({}, { alg: 'none' }, () => ''),
    'the public key as a secret': token({}, { alg: 'HS256' }, (text) =>
      createHmac('sha256', publicPem).update(text).digest('base64url'),
    ),
    "another token's signature": token({ email: 'lee@example.com' }, {}, () => token().split('.')[2]),
  };
  expect(await whoIs(token())).toEqual(DANA);
  for (const [name, forgery] of Object.entries(forgeries)) expect(await whoIs(forgery), name).toBe(401);
});

test.each([undefined, 'Bearer', 'Basic YTpi', 'a.b.c', 'e30.e30.', 'bnVsbA.bnVsbA.e30'])(
  'the header %s is refused',
  async (header) => expect(await pool.whoIs(header)).toBe(401),
);

test('keys are fetched once, and never from an address in the token', async () => {
  const { state, endpoint, token, whoIs } = await ownPool();
  const elsewhere = `${endpoint}/elsewhere`;
  expect(await whoIs(token({ iss: elsewhere }, { jku: elsewhere }))).toBe(401);
  expect(await whoIs(token())).toEqual(DANA);
  expect(state.asked).toEqual(['/us-west-2_Example/.well-known/jwks.json']);
});

test('a token that was accepted still expires', async () => {
  const { state, token, whoIs } = await ownPool();
  expect(await whoIs(token())).toEqual(DANA);
  state.now += 3600;
  expect(await whoIs(token())).toBe(401);
});

test('a new key is picked up without a restart', async () => {
  const { state, token, whoIs } = await ownPool();
  const rotated = token({}, { kid: 'second' }, signWith(otherKey));
  expect(await whoIs(rotated)).toBe(401);
  state.keys.second = otherKey;
  expect(await whoIs(rotated)).toEqual(DANA);
});

test('one address can make the server ask for only so many unknown keys a minute', async () => {
  const { state, token, whoIs } = await ownPool();
  expect(await whoIs(token(), '192.0.2.1')).toEqual(DANA);
  const unknown = token({}, { kid: 'unknown' });
  for (let n = 0; n < UNKNOWN_KEYS_PER_MINUTE; n++) expect(await whoIs(unknown)).toBe(401);

  expect(await whoIs(unknown)).toBe(429);
  expect(state.asked).toHaveLength(1 + UNKNOWN_KEYS_PER_MINUTE);
  expect(await whoIs(token({ jti: 'new' }))).toEqual(DANA);
  expect(await whoIs(unknown, '192.0.2.1')).toBe(401);
  state.now += 60;
  expect(await whoIs(unknown)).toBe(401);
});

test('an office that arrives at once, before any key is known, is let in', async () => {
  const { token, whoIs } = await ownPool();
  const tokens = Array.from({ length: UNKNOWN_KEYS_PER_MINUTE + 10 }, (_, n) => token({ jti: `${n}` }));
  expect(await Promise.all(tokens.map((each) => whoIs(each)))).toEqual(tokens.map(() => DANA));
});

test('an address that keeps sending bad tokens is told to wait, while its good ones still work', async () => {
  const { token, whoIs } = await ownPool();
  for (let n = 0; n < BAD_TOKENS_PER_MINUTE; n++) expect(await whoIs('a.b.c')).toBe(401);
  expect(await whoIs('a.b.c')).toBe(429);
  expect(await whoIs(token())).toEqual(DANA);
  expect(await whoIs('a.b.c', '192.0.2.1')).toBe(401);
});

test.each([
  ['fails', (reply) => void reply.code(500).send('Sorry')],
  ['hangs up', (reply) => void reply.raw.destroy()],
])('a key server that %s is an outage, not a bad token, and the API recovers', async (_, answer) => {
  const { state, token, whoIs } = await ownPool();
  state.answer = answer;
  expect(await whoIs(token())).toBe(503);
  state.answer = undefined;
  expect(await whoIs(token())).toEqual(DANA);
});

test('a key server that never answers is an outage', async () => {
  const { state, token, whoIs } = await ownPool();
  state.answer = () => {};
  expect(await whoIs(token())).toBe(503);
});
