import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { smtpReply, startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';
import { ensureBuilt } from '../build/build.js';
import { createTestDatabase } from '../testing/database.ts';
import { eventStoreUrlFor } from '../testing/event-log.ts';
import { startProduct } from '../testing/product.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

const COMMAND = resolve(import.meta.dirname, '../launcher/closing-countdown.js');

let database, smtp, env;

beforeAll(async () => {
  await ensureBuilt();
  database = await createTestDatabase();
  smtp = await startSmtpServer();
  env = {
    DATABASE_URL: database.url,
    EVENTSTORE_URL: await eventStoreUrlFor(database.url),
    SMTP_URL: smtp.url,
    MAIL_FROM: 'office@example.com',
  };
  // With no worker, the command has to bring the views up to date by itself.
  const app = await startProduct({ env, only: 'api' });
  await (await app.user('agent@example.com')).createContract({ buyer_email: 'ann@example.com' });
  await app.stop();
}, 180_000);
afterAll(async () => {
  await smtp.close();
  await database.drop();
});

function remind(now, settings) {
  const cwd = temporaryFolder();
  const options = {
    cwd,
    env: { ...env, DATA_DIR: cwd, LOG_LEVEL: 'silent', TZ: 'Pacific/Auckland', ...settings },
  };
  return new Promise((done) => {
    execFile(process.execPath, [COMMAND, 'remind', '--now', now], options, (error, stdout, stderr) => {
      const to = smtp.received.splice(0).map((mail) => mail.to);
      done({ code: error?.code ?? 0, stdout, stderr, to: to.sort() });
    });
  });
}

const BOTH = ['agent@example.com', 'ann@example.com'];

test('with no server running it delivers the day once', async () => {
  expect(await remind('2027-03-02T07:00:00-07:00')).toMatchObject({
    code: 0,
    stdout: 'Sent 2 digests.\n',
    to: BOTH,
  });
  expect(await remind('2027-03-02T20:00:00-07:00')).toMatchObject({
    code: 0,
    stdout: 'Sent 0 digests.\n',
    to: [],
  });
});

test('beside a server on the real clock, it returns when they are delivered, whoever sent them', async () => {
  const app = await startProduct({ env });
  onTestFinished(() => app.stop());
  expect(await remind('2031-03-03T15:00:00Z')).toMatchObject({
    code: 0,
    stdout: 'Sent 1 digest.\n',
    to: ['agent@example.com'],
  });
});

test('it names an address that was refused, and fails', async () => {
  smtp.onRecipient = (address) =>
    address === 'ann@example.com' && Promise.reject(smtpReply(550, 'No such user'));
  expect(await remind('2027-03-04T15:00:00Z')).toEqual({
    code: 1,
    stdout: 'Sent 1 digest.\n',
    stderr: 'ann@example.com: 550 No such user\n1 digest could not be delivered.\n',
    to: ['agent@example.com'],
  });
});

test('its links lead to the address served, which it was not told, unless PUBLIC_URL names another', async () => {
  const app = await startProduct({ env, only: 'api' });
  onTestFinished(() => app.stop());
  async function originsOfLinks(now, settings) {
    const texts = [];
    smtp.onMessage = (mail) => void texts.push(mail.text);
    await remind(now, { DATA_DIR: app.settings.dataDir, ...settings });
    return [...new Set(texts.join('\n').match(/https?:\/\/[^/]+/g))];
  }
  expect(await originsOfLinks('2032-03-03T15:00:00Z')).toEqual([app.url]);
  const PUBLIC_URL = 'https://closings.example.com';
  expect(await originsOfLinks('2032-03-04T15:00:00Z', { PUBLIC_URL })).toEqual([PUBLIC_URL]);
});

test('what is no instant gets a plain sentence', async () => {
  expect(await remind('tomorrow')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/must be an instant, such as .*\n$/),
  });
});
