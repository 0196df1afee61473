import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { startRecaptchaDouble } from '#command-api/site/captcha/testing/recaptcha-double.ts';
import { solveAltcha, solveEasyAltcha, toToken } from '#command-api/site/captcha/testing/solve-altcha.ts';
import { readMail, waitForMail } from '#workers/outbox/testing/mail-folder.ts';
import { createTestDatabase } from '../testing/database.ts';
import { startProduct, uniqueEmail } from '../testing/product.ts';

const SUPPORT = 'support@example.com';
const UNSOLVED = 'Please complete the CAPTCHA verification';
const HOUR_MS = 3_600_000;

let ahead = 0;
const clock = () => new Date(Date.now() + ahead).toISOString();

const note = (fields = {}) => ({
  name: 'Pat Sample',
  email: uniqueEmail('pat'),
  message: 'How do I add a co-buyer?',
  ...fields,
});
const solved = async (server) => toToken(await solveEasyAltcha(server));
const send = (server, body, headers?) => server.anonymous.post('/contact', body, headers);
const storedFrom = (server, { email }) =>
  server.db.selectFrom('contact_messages').selectAll().where('email', '=', email).execute();
const policyOf = async (server) =>
  (await server.anonymous.get('/config')).headers.get('content-security-policy');

describe('with the built-in captcha', () => {
  let server;
  beforeAll(async () => {
    server = await startProduct({ env: { SUPPORT_EMAIL: SUPPORT }, clock });
  });
  afterAll(() => server.stop());

  it('stores a message, mails it to support alone, and keeps what was typed as text', async () => {
    const written = note({
      name: 'Pat\r\nBcc: other@example.com',
      message: 'See <a href="https://example.com/pay">this</a>\nThanks',
    });
    const captchaToken = toToken(await solveAltcha(server.anonymous));
    expect((await send(server, { ...written, captchaToken })).status).toBe(200);

    expect(await storedFrom(server, written)).toMatchObject([{ message: written.message }]);
    const mail = await waitForMail(server.mailFolder, SUPPORT, { subject: /Bcc/ });
    expect(mail.subject).toBe('Contact form: Pat Bcc: other@example.com');
    expect(mail.headers['reply-to']).toBe(written.email);
    expect(mail.headers.bcc).toBeUndefined();
    expect(mail.text).toContain('> See <a href="https://example.com/pay">this</a>\n> Thanks');
    expect(mail.html).not.toContain('<a href');
    expect((await readMail(server.mailFolder)).map(({ to }) => to)).toEqual([SUPPORT]);
  });

  it.each([
    ['name', undefined, 'Name is required'],
    ['name', '  ', 'Name is required'],
    ['name', 'P', 'Name must be at least 2 characters'],
    ['name', 'P'.repeat(101), 'Name must be less than 100 characters'],
    ['email', '', 'Email is required'],
    ['email', 'pat@example.com, other@example.com', 'Please enter a valid email address'],
    ['email', `${'p'.repeat(89)}@example.com`, 'Email must be less than 100 characters'],
    ['message', '', 'Message is required'],
    ['message', '123456789', 'Message must be at least 10 characters'],
    ['message', 'm'.repeat(1001), 'Message must be less than 1000 characters'],
    ['message', 'A NUL \0 in the text', 'Message has a character that cannot be stored'],
    ['captchaToken', undefined, UNSOLVED],
    ['captchaToken', 'not an answer', UNSOLVED],
    ['captchaToken', toToken({ challenge: null }), UNSOLVED],
  ])('refuses a bad %s (%#)', async (field, value, error) => {
    const reply = await send(server, note({ captchaToken: 'x', [field]: value }));
    expect(reply).toMatchObject({ status: 400, body: { error, fields: { [field]: error } } });
  });

  it('accepts exactly 100 and 1000 characters', async () => {
    const longest = {
      name: 'P'.repeat(100),
      email: `${'p'.repeat(88)}@example.com`,
      message: 'm'.repeat(1000),
    };
    expect((await send(server, { ...longest, captchaToken: await solved(server) })).status).toBe(200);
  });

  it('takes an answer once, when two servers are asked together and however it is written', async () => {
    const other = await startProduct({
      env: { DATABASE_URL: server.settings.databaseUrl },
      only: 'api',
      clock,
    });
    onTestFinished(() => other.stop());
    const answer = await solveEasyAltcha(server);
    const replies = await Promise.all(
      [server, other, server, other].map((each, index) =>
        send(each, note({ captchaToken: toToken({ ...answer, index }) })),
      ),
    );
    expect(replies.map(({ status }) => status).sort()).toEqual([200, 400, 400, 400]);
    expect((await send(other, note({ captchaToken: await solved(server) }))).status).toBe(200);
  });

  it('refuses a wrong answer, an altered puzzle, and an answer older than an hour', async () => {
    const { challenge, solution } = await solveEasyAltcha(server);
    const statusOf = async (answer) => (await send(server, note({ captchaToken: toToken(answer) }))).status;
    const parameters = { ...challenge.parameters, keyPrefix: solution.derivedKey.slice(0, 2) };

    expect(await statusOf({ challenge, solution: { ...solution, counter: solution.counter + 1 } })).toBe(400);
    expect(await statusOf({ challenge: { ...challenge, parameters }, solution })).toBe(400);
    ahead = HOUR_MS + 1;
    expect(await statusOf({ challenge, solution })).toBe(400);
    ahead = 0;
    expect(await statusOf({ challenge, solution })).toBe(200);
  });

  it('answers a retry with the first result, and stores the message once', async () => {
    const body = note({ captchaToken: await solved(server) });
    const key = { 'idempotency-key': 'retry' };
    const [first, second] = await Promise.all([send(server, body, key), send(server, body, key)]);
    expect([first.status, second.status, second.body]).toEqual([200, 200, first.body]);
    expect(await storedFrom(server, body)).toHaveLength(1);
    expect((await send(server, { ...body, message: 'Something else entirely' }, key)).status).toBe(400);
  });

  it('tells the web app the support address, and allows no outside host', async () => {
    const { body } = await server.anonymous.get('/config');
    expect(body.supportEmail).toBe(SUPPORT);
    expect(body).not.toHaveProperty('recaptchaSiteKey');
    expect(body).not.toHaveProperty('mapboxToken');
    expect(await policyOf(server)).not.toMatch(/https:|unsafe/);
  });
});

describe('with reCAPTCHA', () => {
  let google;
  let server;
  beforeAll(async () => {
    google = await startRecaptchaDouble();
    server = await startProduct({ env: { ...google.env, TRUST_PROXY: 'loopback' }, clock });
  });
  afterAll(async () => {
    await server.stop();
    await google.stop();
  });

  it('gives out the site key but not the secret, and allows its hosts', async () => {
    const { body } = await server.anonymous.get('/config');
    expect(body.recaptchaSiteKey).toBe(google.env.RECAPTCHA_SITE_KEY);
    expect(JSON.stringify(body)).not.toContain(google.secretKey);
    expect(await policyOf(server)).toContain("script-src 'self' https://www.google.com/recaptcha/");
    expect((await server.anonymous.get('/captcha')).status).toBe(404);
  });

  it('takes a token once, and without a support address mails the local mailbox', async () => {
    const captchaToken = google.tick();
    expect((await send(server, note({ captchaToken }))).status).toBe(200);
    expect((await send(server, note({ captchaToken }))).body.error).toBe(UNSOLVED);
    expect((await waitForMail(server.mailFolder, 'support@localhost')).text).toContain('co-buyer');
  });

  it.each([{ down: true }, { secretKey: 'another' }, { errorCode: 'bad-request' }])(
    'gives 503, storing nothing, on %j',
    async (fault) => {
      const healthy = { down: false, secretKey: google.secretKey, errorCode: undefined };
      const body = note({ captchaToken: google.tick() });
      Object.assign(google, fault);
      const reply = await send(server, body);
      Object.assign(google, healthy);
      expect(reply.status).toBe(503);
      expect(await storedFrom(server, body)).toEqual([]);
      expect(server.log.join('')).not.toContain(google.secretKey);
    },
  );

  it('takes 20 messages a day from one network, and still hears from others', async () => {
    const from = (ip) => send(server, note({ captchaToken: google.tick() }), { 'x-forwarded-for': ip });
    const replies = await Promise.all(Array.from({ length: 23 }, () => from('192.0.2.1')));
    expect(replies.filter(({ status }) => status === 200)).toHaveLength(20);
    expect(replies.filter(({ status }) => status === 429)).toHaveLength(3);
    expect((await from('192.0.2.2')).status).toBe(200);
    ahead = 25 * HOUR_MS;
    expect((await from('192.0.2.1')).status).toBe(200);
    ahead = 0;
  });
});

it('keeps messages while there is a mail server but no support address, and forwards them later', async () => {
  const database = await createTestDatabase();
  onTestFinished(() => database.drop());
  const env = { DATABASE_URL: database.url };
  // Only the worker sends mail, so this server never dials its SMTP_URL.
  const before = await startProduct({ env: { ...env, SMTP_URL: 'smtp://mail.example.com' }, only: 'api' });
  const written = note({ captchaToken: await solved(before) });
  await send(before, written);
  const waiting = await storedFrom(before, written);
  await before.stop();
  expect(waiting).toMatchObject([{ forwarded_to: null }]);

  const after = await startProduct({ env: { ...env, SUPPORT_EMAIL: SUPPORT } });
  onTestFinished(() => after.stop());
  expect((await waitForMail(after.mailFolder, SUPPORT)).headers['reply-to']).toBe(written.email);
});
