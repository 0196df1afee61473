import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBuilt } from '#ops/build/build.js';
import { startCommand } from '#ops/testing/command.ts';
import { createTestDatabase } from '#ops/testing/database.ts';
import { startProduct } from '#ops/testing/product.ts';
import { temporaryFolder } from '#ops/testing/temporary-folder.ts';
import { startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';
import { draftsOf, turnOn } from './testing/drafts.ts';

beforeAll(ensureBuilt, 300_000);

test('after a restore, what was owed by then waits for review, and what comes later goes, through a rebuild', {
  timeout: 120_000,
}, async () => {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  let minutes = 0;
  const clock = () => new Date(Date.parse('2027-03-03T17:00:00Z') + minutes * 60_000).toISOString();
  const run = async (args, env) =>
    expect(await startCommand(args, { DATA_DIR: temporaryFolder(), ...env }).finished).toMatchObject({
      exitCode: 0,
    });
  async function newStores() {
    const database = await createTestDatabase();
    onTestFinished(database.drop);
    return { DATABASE_URL: database.url, SMTP_URL: smtp.url, MAIL_FROM: 'mail@example.com' };
  }
  async function serve(env) {
    const app = await startProduct({ env, clock, store: 'postgres' });
    onTestFinished(app.stop);
    const job = app.product.jobs.find(({ name }) => name === 'automatic drafts');
    return { ...app, work: () => job.run(new AbortController().signal) };
  }

  const [source, target] = [await newStores(), await newStores()];
  const old = await serve(source);
  const office = { agent: await old.user('agent') };
  const contract_id = await office.agent.createContract({ side: 'buyer', buyer_email: 'buyer@example.com' });
  const { setStep, listed } = draftsOf(office, contract_id);
  await turnOn(office.agent, office.agent.email, 'step-completed');
  minutes = 1;
  await setStep('inspection', 'Completed');
  const file = join(temporaryFolder(), 'office.tar.gz');
  await run(['backup', file], source);
  minutes = 20;
  await old.work();
  await expect.poll(() => smtp.received.length, { timeout: 30_000 }).toBe(1);

  await run(['restore', file], target);
  const restored = await serve(target);
  office.agent = await restored.signIn(office.agent.email);
  await restored.work();
  minutes = 21;
  await setStep('appraisal', 'Completed');
  minutes = 40;
  await restored.work();
  await run(['rebuild'], target);
  await restored.work();
  expect(await listed()).toMatchObject([
    { step: { step_id: 'inspection' }, held: expect.stringContaining('restored from a backup') },
  ]);
  expect((await office.agent.get('/contract/messages', { contract_id })).body.Items).toMatchObject([
    { step_id: 'appraisal', automatic: true },
  ]);
});
