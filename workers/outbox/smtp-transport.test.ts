import { expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '#ops/testing/certificate.ts';
import { smtpTransport } from './smtp-transport.ts';
import { smtpReply, startSmtpServer } from './testing/smtp-server.ts';
import { MessageRefused } from './transport.ts';

const [USER, PASSWORD] = ['closings@example.com', 'p@ss/w0rd+%:é'];
const MESSAGE = {
  id: '1',
  from: USER,
  to: 'dana@example.com',
  raw: Buffer.from('Subject: A note\r\n\r\nHello\r\n'),
};

/** A server that wants a login, and offers STARTTLS unless `options` say otherwise. */
async function startProvider(options = {}) {
  const { key, cert } = makeCertificate();
  const logins = [];
  const smtp = await startSmtpServer({
    key,
    cert,
    authOptional: false,
    disabledCommands: [],
    onAuth({ username, password }, { secure }, done) {
      logins.push({ secure });
      if (username === USER && password === PASSWORD) done(null, { user: username });
      else done(smtpReply(535, 'Authentication failed'));
    },
    ...options,
  });
  onTestFinished(smtp.close);

  /** Gives the error, if any. */
  function send({ scheme = 'smtp', password = PASSWORD, query = {} } = {}) {
    const login = password ? `${encodeURIComponent(USER)}:${encodeURIComponent(password)}@` : '';
    const settings = new URLSearchParams({ 'tls.ca': cert, 'tls.servername': 'localhost', ...query });
    const transport = smtpTransport(`${scheme}://${login}${new URL(smtp.url).host}?${settings}`);
    onTestFinished(transport.close);
    return transport.send(MESSAGE, AbortSignal.timeout(20_000)).catch((error) => error);
  }
  return { smtp, logins, send };
}

function expectOurMistake(error, reason) {
  expect(error.message).toMatch(reason);
  expect(error).not.toBeInstanceOf(MessageRefused);
  expect(error.message).not.toContain(PASSWORD);
}

test.each([
  ['smtp', { authMethods: ['PLAIN'] }],
  ['smtp', { authMethods: ['LOGIN'] }],
  ['smtps', { secure: true }],
])('%s:// logs in over TLS and sends, given %j', async (scheme, options) => {
  const { smtp, logins, send } = await startProvider(options);
  expect(await send({ scheme })).toBeUndefined();
  expect(logins).toEqual([{ secure: true }]);
  expect(smtp.received).toMatchObject([{ subject: 'A note', recipients: [MESSAGE.to] }]);
});

test('a server without TLS gets the password only if the address says so', async () => {
  const { logins, send } = await startProvider({ disabledCommands: ['STARTTLS'], allowInsecureAuth: true });
  expectOurMistake(await send(), /STARTTLS/);
  expect(logins).toEqual([]);

  expect(await send({ query: { requireTLS: 'false' } })).toBeUndefined();
  expect(logins).toEqual([{ secure: false }]);
});

test.each(['smtp', 'smtps'])('%s:// gives no password to a certificate it cannot trust', async (scheme) => {
  const { logins, send } = await startProvider({ secure: scheme === 'smtps' });
  expectOurMistake(await send({ scheme, query: { 'tls.ca': makeCertificate().cert } }), /self.signed/);
  expectOurMistake(await send({ scheme, query: { 'tls.servername': 'mail.example.com' } }), /altnames/);
  expect(logins).toEqual([]);
});

test('a wrong or missing login is not held against the recipient', async () => {
  const { smtp, send } = await startProvider();
  expectOurMistake(await send({ password: 'wrong' }), /535/);
  expectOurMistake(await send({ password: '' }), /530/);
  expect(smtp.received).toEqual([]);
});

test.each([
  ['onRecipient', 554, '5.7.1 <dana@example.com>: Relay access denied'],
  ['onRecipient', 550, 'relay not permitted'],
  ['onRecipient', 553, '5.7.1 <closings@example.com>: Sender address rejected: not owned by user'],
  ['onMessage', 554, 'Message rejected: Email address is not verified.'],
  ['onMessage', 550, '5.4.5 Daily user sending limit exceeded.'],
  ['onRecipient', 550, '5.4.5 Try again tomorrow'],
  ['onMessage', 550, 'sender not verified'],
  ['onMessage', 550, 'The from address does not match a verified identity'],
  ['onMessage', 554, '5.2.252 SendAsDenied'],
])('nor is a refusal of us that comes late: %s %i %s', async (stage, code, reply) => {
  const { smtp, send } = await startProvider();
  smtp[stage] = () => Promise.reject(smtpReply(code, reply));
  expectOurMistake(await send(), reply);
});

test.each([
  ['onRecipient', 550, 'No such user', true],
  ['onRecipient', 550, '5.1.1 <sender@example.com>: Recipient address rejected', true],
  ['onMessage', 550, '5.1.1 The mailbox does not exist', true],
  ['onRecipient', 450, '4.2.0 Greylisted', false],
  ['onRecipient', 554, '5.7.1 Your account is under review', false],
  ['onRecipient', 550, 'Domain example.com has exceeded the max emails per hour (100/100) allowed', false],
  ['onMessage', 554, 'Transaction failed', false],
  ['onMessage', 550, '5.7.1 Looks like spam', false],
])('only a refusal of the recipient is final: %s %i %s', async (stage, code, reply, permanent) => {
  const { smtp, send } = await startProvider();
  smtp[stage] = () => Promise.reject(smtpReply(code, reply));
  const error = await send();
  expect(error).toBeInstanceOf(MessageRefused);
  expect(error.permanent).toBe(permanent);
});
