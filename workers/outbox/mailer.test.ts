import { mkdtemp, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { connect } from '#ops/database/connect.ts';
import { createTestDatabase, silentLogger } from '#ops/testing/database.ts';
import { startRelay } from '#ops/testing/relay.ts';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { startJob } from '#projections/runner/job.ts';
import { fileTransport } from './file-transport.ts';
import { createMailer } from './mailer.ts';
import { mailMigrations } from './migrations.ts';
import { queueMail, queueMails, usedKeys } from './outbox.ts';
import { smtpTransport } from './smtp-transport.ts';
import { isMailFailing } from './status.ts';
import { codeIn, readMail } from './testing/mail-folder.ts';
import { smtpReply, startSmtpServer } from './testing/smtp-server.ts';

let database, db, smtp, transport, now, deliveries;

beforeAll(async () => {
  database = await createTestDatabase(mailMigrations);
  db = database.db;
});
afterAll(() => database.drop());
beforeEach(async () => {
  await database.pool.query('delete from mail_outbox; delete from mail_keys');
  smtp = await startSmtpServer();
  transport = smtpTransport(smtp.url);
  now = '2027-03-05T12:00:00.000Z';
  deliveries = [];
});
afterEach(async () => {
  transport.close();
  await smtp.close();
});

const note = async ({ details }) =>
  details.withdrawn
    ? null
    : { subject: 'A note', blocks: [{ type: 'code', code: details.code }], about: ['c1'] };

const mailer = (changes = {}) =>
  createMailer({
    db,
    transport,
    composers: { note },
    afterDelivery: { note: async (delivery) => void deliveries.push(delivery) },
    from: 'Closing Countdown <mail@example.com>',
    clock: () => now,
    logger: silentLogger,
    ...changes,
  });
const run = (changes?) => mailer(changes).job.run(new AbortController().signal);
const mail = (name, more = {}) => ({
  key: name,
  kind: 'note',
  to: `${name}@example.com`,
  details: { code: '123456' },
  ...more,
});
const many = (count, more?) => Array.from({ length: count }, (_, index) => mail(`person${index}`, more));
const pass = (seconds) => {
  now = new Date(Date.parse(now) + seconds * 1000).toISOString();
};
const rows = async () => (await database.pool.query('select * from mail_outbox order by key')).rows;
const refuse = (code, text) => () => Promise.reject(smtpReply(code, text));
const never = () => new Promise(() => {});

test('a key is sent once for ever, and its details are then wiped', async () => {
  expect(await queueMail(db, mail('ann'))).toBe(true);
  await run();
  expect(await queueMail(db, mail('ann'))).toBe(false);
  await run();

  expect(smtp.received).toMatchObject([{ recipients: ['ann@example.com'], from: 'mail@example.com' }]);
  expect(codeIn(smtp.received[0])).toBe('123456');
  expect(await rows()).toMatchObject([{ outcome: 'sent', details: null, finished: true }]);
  expect(deliveries).toEqual([
    { key: 'ann', to: 'ann@example.com', about: ['c1'], error: null, via: 'smtp' },
  ]);
});

test('mail queued in a transaction that rolls back is never sent', async () => {
  const failing = db.transaction().execute(async (tx) => {
    await queueMail(tx, mail('ann'));
    throw new Error('changed my mind');
  });
  await expect(failing).rejects.toThrow('changed my mind');
  expect(await rows()).toEqual([]);
});

test('withdrawn and expired mail is dropped and wiped, and an unknown kind is left alone', async () => {
  await queueMails(db, [
    mail('ann', { details: { withdrawn: true } }),
    mail('bob', { expiresAt: now }),
    mail('cy', { kind: 'other' }),
  ]);
  await run();

  expect(smtp.received).toEqual([]);
  expect(deliveries).toEqual([]);
  const dropped = { outcome: 'dropped', details: null };
  expect(await rows()).toMatchObject([dropped, dropped, { outcome: null, attempts: 0 }]);
});

test('three workers send each of 40 messages once', async () => {
  await queueMails(db, many(40));
  await Promise.all([run(), run(), run()]);
  expect(smtp.received.map((received) => received.to).sort()).toEqual(
    many(40)
      .map(({ to }) => to)
      .sort(),
  );
});

test('a temporary refusal is retried after pauses that double, with the same Message-ID', async () => {
  smtp.onMessage = refuse(451, 'Try later');
  await queueMail(db, mail('ann'));
  const attemptsAfter = async (seconds) => {
    pass(seconds);
    await run();
    return smtp.received.length;
  };
  expect([
    await attemptsAfter(0),
    await attemptsAfter(1),
    await attemptsAfter(1),
    await attemptsAfter(3),
  ]).toEqual([1, 1, 2, 2]);
  smtp.onMessage = undefined;
  expect([await attemptsAfter(1), await attemptsAfter(3600)]).toEqual([3, 3]);

  expect(new Set(smtp.received.map((received) => received.messageId)).size).toBe(1);
  expect(deliveries).toMatchObject([{ error: null }]);
});

test('a permanent refusal is recorded, not retried, and costs nobody else their mail', async () => {
  smtp.onRecipient = (address) => (address === 'ann@example.com' ? refuse(550, 'No such user')() : undefined);
  const report = await mailer().deliverDue('note', () => queueMails(db, [mail('ann'), mail('bob')]));

  expect(report).toEqual({
    sent: 1,
    failed: 1,
    failures: [{ to: 'ann@example.com', error: '550 No such user', willRetry: false }],
  });
  expect(await rows()).toMatchObject([
    { outcome: 'failed', details: null, finished: true },
    { outcome: 'sent' },
  ]);
  expect(deliveries).toContainEqual({
    key: 'ann',
    to: 'ann@example.com',
    about: ['c1'],
    error: '550 No such user',
  });
});

test('a refused sender is our own mistake: the mail is kept, and the status warns until mail flows', async () => {
  smtp.onSender = refuse(550, 'Sender not verified');
  await queueMail(db, mail('ann'));
  const failingAfterAttempt = async () => {
    await mailer().deliverDue('note');
    return isMailFailing(db);
  };
  expect([await failingAfterAttempt(), await failingAfterAttempt(), await failingAfterAttempt()]).toEqual([
    false,
    false,
    true,
  ]);
  smtp.onSender = undefined;
  expect(await failingAfterAttempt()).toBe(false);
  expect(smtp.received).toHaveLength(1);
});

test('one full mailbox raises no alarm, and fails for good when its mail expires', async () => {
  smtp.onRecipient = refuse(452, 'Mailbox full');
  await queueMail(db, mail('ann', { expiresAt: '2027-03-05T13:00:00.000Z' }));
  for (const seconds of [0, 600, 600, 600, 1800]) {
    pass(seconds);
    await run();
  }
  expect(await isMailFailing(db)).toBe(false);
  expect(deliveries).toMatchObject([{ about: ['c1'], error: '452 Mailbox full' }]);
});

test('a mail that does not expire has 300 attempts', async () => {
  smtp.onRecipient = refuse(452, 'Mailbox full');
  await queueMail(db, mail('ann'));
  await database.pool.query('update mail_outbox set attempts = 298');
  const attempt = async () => (await mailer().deliverDue('note')).failures;
  expect([await attempt(), await attempt()]).toMatchObject([[{ willRetry: true }], [{ willRetry: false }]]);
});

test('a server that hangs or is gone is given up on, and the mail is kept', async () => {
  smtp.onRecipient = never;
  await queueMail(db, mail('ann'));
  expect((await mailer({ sendTimeoutMs: 300 }).deliverDue('note')).failures).toEqual([
    { to: 'ann@example.com', error: 'The mail server did not answer in time.', willRetry: true },
  ]);

  await smtp.close();
  expect((await mailer().deliverDue('note')).failures).toMatchObject([
    { error: expect.stringContaining('ECONNREFUSED'), willRetry: true },
  ]);
});

test('a code goes out while a thousand bulk mails are stuck', async () => {
  let unstick;
  const stuck = new Promise((resolve) => {
    unstick = resolve;
  });
  let waiting = 0;
  smtp.onRecipient = (address) => (address.startsWith('person') && ++waiting ? stuck : undefined);
  await queueMails(db, many(1000, { bulk: true }));
  const job = startJob(mailer().job, silentLogger);
  await vi.waitFor(() => expect(waiting).toBe(4), 20_000);

  await queueMail(db, mail('ann'));
  await vi.waitFor(() => expect(smtp.received).toMatchObject([{ to: 'ann@example.com' }]), 15_000);
  const stopped = job.stop();
  unstick();
  await stopped;
});

test("a dead worker's mail is taken over when its lease ends, and not before", async () => {
  await queueMail(db, mail('ann'));
  await database.pool.query("update mail_outbox set attempts = 1, leased_until = now() + '1 hour'");
  await run();
  expect(smtp.received).toHaveLength(0);
  await database.pool.query("update mail_outbox set leased_until = now() - interval '1 second'");
  await run();
  expect(smtp.received).toHaveLength(1);
});

test('a failure to record a delivery repeats the recording, never the mail', async () => {
  await queueMail(db, mail('ann'));
  await run({ afterDelivery: { note: () => Promise.reject(new Error('the log is down')) } });
  pass(2);
  await run();
  expect(smtp.received).toHaveLength(1);
  expect(deliveries).toEqual([
    { key: 'ann', to: 'ann@example.com', about: ['c1'], error: null, via: 'smtp' },
  ]);
});

test('a mail is recorded as sent although the database went away just as it was accepted', async () => {
  const relay = await startRelay(database.url);
  const relayed = connect(relay.url, silentLogger);
  const attempts = vi.spyOn(relayed.pool, 'connect');
  smtp.onMessage = () => {
    relay.down();
    attempts.mockClear();
  };
  await queueMail(db, mail('ann'));
  const running = run({ db: relayed.db }).catch(() => {});
  await vi.waitFor(() => expect(smtp.received).toHaveLength(1), 20_000);
  await vi.waitFor(() => expect(attempts.mock.calls.length).toBeGreaterThan(2), 20_000);
  await relay.up();
  await running;
  await relayed.close();
  relay.down();
  expect((await database.pool.query('select outcome from mail_outbox')).rows).toEqual([{ outcome: 'sent' }]);
});

test('deliverDue waits for, and counts, mail that another process is sending', async () => {
  let accept, elsewhere;
  smtp.onMessage = () =>
    new Promise((resolve) => {
      accept = resolve;
    });
  const report = await mailer().deliverDue('note', async () => {
    await queueMail(db, mail('ann'));
    elsewhere = run();
    await vi.waitFor(() => expect(accept).toBeDefined(), 20_000);
    // Bob's mail can only be sent by deliverDue or the other worker, and Ann's is accepted after it.
    smtp.onMessage = () => void setImmediate(accept);
    await queueMail(db, mail('bob'));
  });
  expect(report).toEqual({ sent: 2, failed: 0, failures: [] });
  await elsewhere;
});

test('files hold a text and an HTML part, and only their owner can read them', async () => {
  const dataDir = await mkdtemp(join(tmpdir(), 'mail-'));
  const folder = join(dataDir, 'mail');
  await queueMail(db, mail('ann'));
  await run({ transport: fileTransport(folder) });

  const names = await readdir(folder);
  expect(names).toEqual([expect.stringMatching(/\.eml$/)]);
  expect((await stat(folder)).mode & 0o777).toBe(0o700);
  expect((await stat(join(folder, names[0]))).mode & 0o777).toBe(0o600);
  const code = expect.stringContaining('123456');
  expect(await readMail(folder)).toMatchObject([{ to: 'ann@example.com', text: code, html: code }]);
  await rm(dataDir, { recursive: true });
});

test('old mail that is settled is deleted, and its key still lets no second one through', async () => {
  await queueMails(db, [mail('old'), mail('recent')]);
  await run();
  await queueMail(db, mail('old-unsent'));
  await database.pool.query(`update mail_outbox
    set queued_at = now() - interval '1 day' * (case key when 'recent' then 89 else 91 end)`);

  const folder = temporaryFolder();
  const files = fileTransport(folder);
  await files.send({ id: 'recent', raw: Buffer.from('A note') });
  for (const name of ['20200305T120000000Z-old.eml', '2019-kept-by-someone.eml'])
    await writeFile(join(folder, name), 'A note');

  await mailer({ transport: files }).cleanUp.run(new AbortController().signal);
  expect((await rows()).map(({ key }) => key)).toEqual(['old-unsent', 'recent']);
  expect((await readdir(folder)).sort()).toEqual([
    '2019-kept-by-someone.eml',
    expect.stringMatching(/-recent.eml$/),
  ]);
  expect(await queueMail(db, mail('old'))).toBe(false);
  expect(await usedKeys(db, ['old', 'never'])).toEqual(new Set(['old']));
});
