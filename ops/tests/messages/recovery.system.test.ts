import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBuilt } from '#ops/build/build.js';
import { startCommand } from '#ops/testing/command.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import { startProduct } from '#ops/testing/product.ts';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';

beforeAll(ensureBuilt, 300_000);

const WAIT = { timeout: 30_000 };

async function newStores(smtp) {
  const database = await createTestDatabase();
  onTestFinished(database.drop);
  return { DATABASE_URL: database.url, SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' };
}

async function serve(env, only?) {
  const app = await startProduct({ env, store: 'postgres', only });
  onTestFinished(app.stop);
  return app;
}

/** A message that is in the log, on a server whose worker never ran. */
async function writeOne() {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  const env = await newStores(smtp);
  const app = await serve(env, 'api');
  const agent = await app.user('agent');
  const contract_id = await agent.createContract({ buyer_email: 'buyer@example.com' });
  const person_ids = (await agent.readContract(contract_id)).people.map(({ person_id }) => person_id);
  const send = (by) =>
    by.post(
      '/contract/message',
      { contract_id, person_ids, subject: 'Hello', body: '{{greeting}}' },
      { 'idempotency-key': 'one' },
    );
  const { status, body } = await send(agent);
  expect(status).toBe(201);
  const readersFor = async (by) =>
    (await by.get('/contract/messages', { contract_id })).body.Items.flatMap(({ readers }) => readers);
  return { smtp, env, app, agent, send, written: body, readersFor };
}

test('a worker that is killed in mid-send leaves one message, which comes under one Message-ID', {
  timeout: 120_000,
}, async () => {
  const { smtp, app, agent, send, written, readersFor } = await writeOne();
  const env = { ...app.env, SMTP_TIMEOUT_SECONDS: '2', PUBLIC_URL: app.url };
  smtp.onMessage = () => new Promise(() => {});
  const doomed = startCommand(['serve', '--only', 'worker'], env);
  await expect.poll(() => smtp.received.length, WAIT).toBe(1);
  doomed.signal('SIGKILL');
  await doomed.finished;

  smtp.onMessage = undefined;
  expect((await send(agent)).body).toEqual(written);
  startCommand(['serve', '--only', 'worker'], env);
  await expect.poll(() => readersFor(agent), WAIT).toMatchObject([{ status: 'sent' }]);
  expect(new Set(smtp.received.map(({ messageId }) => messageId)).size).toBe(1);
});

test.each([
  ['was queued', true],
  ['was not yet queued', false],
])('a restore sends no message that %s, and tells its sender', { timeout: 120_000 }, async (_, isQueued) => {
  const { smtp, env, app, agent, readersFor } = await writeOne();
  if (isQueued) {
    app.product.startProjector();
    await app.product.deps.views.reach(await app.product.deps.store.head(), 20_000);
  }
  const [file, target] = [join(temporaryFolder(), 'office.tar.gz'), await newStores(smtp)];
  const run = (args, stores) => startCommand(args, { DATA_DIR: temporaryFolder(), ...stores }).finished;
  expect(await run(['backup', file], env)).toMatchObject({ exitCode: 0 });
  expect(await run(['restore', file], target)).toMatchObject({ exitCode: 0 });

  const again = await (await serve(target)).signIn(agent.email);
  const failure = { status: 'failed', reason: expect.stringContaining('restored from a backup') };
  await expect.poll(() => readersFor(again), WAIT).toMatchObject([failure]);
  await expect
    .poll(async () => (await again.get('/messages/failures')).body.Items, WAIT)
    .toMatchObject([failure]);
  expect(smtp.received).toEqual([]);
});
