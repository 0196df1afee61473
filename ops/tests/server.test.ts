import { afterAll, beforeAll, expect, test } from 'vitest';
import { callIdentity } from '#command-api/identity/testing/served.ts';
import { codeIn, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { ensureBuilt } from '../build/build.js';
import { PASSWORD, startProduct, uniqueEmail } from '../testing/product.ts';

let server;
beforeAll(async () => {
  await ensureBuilt();
  server = await startProduct({ env: { RATE_LIMIT_PER_MINUTE: '30', LOG_LEVEL: 'trace' } });
}, 240_000);
afterAll(() => server.stop());

test('health and config are public, and count toward no limit', async () => {
  for (let count = 0; count < 31; count++) {
    expect((await server.anonymous.get('/health')).body).toMatchObject({
      status: 'ok',
      views: expect.arrayContaining([{ name: 'open_tasks', lag: 0, lag_seconds: 0 }]),
    });
    expect((await server.anonymous.get('/config')).body.identity.endpoint).toBe(`${server.url}/identity/`);
  }
});

test('one user past the rate limit gets 429, and another is still served', async () => {
  const [busy, other] = [await server.user('busy'), await server.user('other')];
  const replies = await Promise.all(Array.from({ length: 31 }, () => busy.get('/contracts')));
  const refused = replies.filter(({ status }) => status !== 200);
  expect(refused).toMatchObject([{ status: 429, body: { error: expect.stringContaining('try again') } }]);
  expect(Number(refused[0].headers.get('retry-after'))).toBeGreaterThan(0);
  expect((await other.get('/contracts')).status).toBe(200);
});

test('OpenAPI describes the routes from their schemas', async () => {
  const { paths } = (await server.anonymous.get('/openapi.json')).body;
  expect(Object.keys(paths['/api/contract']).sort()).toEqual(['get', 'patch', 'post']);
  expect(paths['/api/contract'].post.requestBody.content['application/json'].schema.required).toEqual([
    'address',
    'city',
    'state',
    'zipcode',
    'contract_acceptance_date',
    'closing_date',
  ]);
  expect(paths['/api/health'].get.security).toEqual([]);
});

test('a deep link gets the app, under a policy that allows no inline script and no other origin', async () => {
  const page = await fetch(`${server.url}/confirm-signup/a@example.com`);
  const html = await page.text();
  expect(page.headers.get('content-security-policy')).toContain("default-src 'none';script-src 'self';");
  expect(page.headers.get('content-security-policy')).not.toMatch(/unsafe|https?:|\*/);
  expect(page.headers.get('cache-control')).toBe('no-cache');

  const script = await fetch(server.url + /src="(\/assets\/[^"]+)"/.exec(html)[1]);
  expect(script.headers.get('cache-control')).toContain('immutable');
  expect(script.headers.get('content-encoding')).toMatch(/br|gzip/);
  expect((await fetch(`${server.url}/assets/gone.js`)).status).toBe(404);
});

test('the log holds no token, code or password', async () => {
  const email = uniqueEmail('logged');
  const { endpoint, clientId: ClientId } = (await server.anonymous.get('/config')).body.identity;
  await callIdentity(endpoint, 'SignUp', {
    ClientId,
    Username: email,
    Password: PASSWORD,
    UserAttributes: [{ Name: 'email', Value: email }],
  });
  const code = codeIn(await waitForMail(server.mailFolder, email));
  await callIdentity(endpoint, 'ConfirmSignUp', { ClientId, Username: email, ConfirmationCode: code });
  await expect(server.signIn(email, `${PASSWORD}-wrong`)).rejects.toThrow();
  const user = await server.signIn(email);
  await user.get('/contracts', { token: user.tokens.IdToken });
  await user.post('/contract', `{"password": "${PASSWORD}"`);
  const { mailboxUrl } = server.product;
  await fetch(mailboxUrl);

  const log = server.log.join('');
  expect(log).toContain('"path":"/api/contracts"');
  expect(log).not.toMatch(new RegExp(`\\b${code}\\b`));
  const { IdToken, AccessToken, RefreshToken } = user.tokens;
  for (const secret of [
    PASSWORD,
    IdToken,
    AccessToken,
    RefreshToken,
    new URL(mailboxUrl).searchParams.get('key'),
  ])
    expect(log).not.toContain(secret);
});
