// The built command, in a process of its own.
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { ensureBuilt } from '../../build/build.js';
import { startCommand } from '../../testing/command.ts';
import { createTestDatabase } from '../../testing/database.ts';
import { startProduct } from '../../testing/product.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { downloadOffice, savedZip } from '../office/testing/office-zip.ts';
import { startAuthority } from './testing/authority.ts';
import { eventsIn, openOffice, rewrite, savedSeal, sealNow } from './testing/sealed-office.ts';

beforeAll(() => ensureBuilt(), 300_000);

const run = (args, env = {}) => startCommand(args, env).finished;

async function start(env = {}) {
  const server = await startProduct({ env, store: 'postgres' });
  onTestFinished(() => server.stop());
  return server;
}

test('verify --seal passes, and after a rewrite names the contract in the log and in a zip', async () => {
  const authority = await startAuthority(temporaryFolder());
  onTestFinished(authority.stop);
  const server = await start({ TIMESTAMP_URL: authority.url });
  const { broker, ids } = await openOffice(server);
  const exported = async () => savedZip((await downloadOffice(server, broker)).file);
  const older = await exported();
  const file = await sealNow(broker);
  const seal = savedSeal(file);

  const clean = await run(['verify', '--seal', seal, '--fingerprint', file.signer.fingerprint], server.env);
  expect(clean).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Verified 2 contracts: the log'),
  });
  expect(clean.stdout).toMatch(/Stamped at \d{4}-\S+Z by Made-up Authority/);
  expect((await run(['verify', await exported(), '--seal', seal])).exitCode).toBe(0);

  for (const [args, words] of [
    [[older, '--seal', seal], 'The zip is older than the seal'],
    [[seal, '--seal', seal], "is not an office's zip"],
    [['--seal', older], 'is not a seal'],
    [['--seal', 'nowhere.json'], 'There is no file nowhere.json'],
    [['--seal', seal, '--fingerprint', '0'.repeat(64)], 'signed by another key'],
    [[seal], '--seal'],
  ])
    expect(await run(['verify', ...args])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(words),
    });

  const last = (await eventsIn(server, `contract-${ids[0]}`)).at(-1);
  await rewrite(server, `delete from events where id = '${last.id}'`);
  for (const { exitCode, stdout } of [
    await run(['verify', '--seal', seal], server.env),
    await run(['verify', await exported(), '--seal', seal]),
  ]) {
    expect(exitCode).toBe(1);
    expect(stdout).toContain(
      `Cut short: ${file.contracts[0].file_number}, 1 Touched St, Phoenix, AZ 85018 (${ids[0]})`,
    );
    expect(stdout).not.toContain(ids[1]);
  }
}, 120_000);

test('a restored backup passes its seals and continues their chain; another server says that it is one', async () => {
  const server = await start();
  const { broker } = await openOffice(server);
  const first = await sealNow(broker);
  const backup = join(temporaryFolder(), 'backup.tar.gz');
  expect((await run(['backup', backup], server.env)).exitCode).toBe(0);

  const stranger = await run(['verify', '--seal', savedSeal(first)], (await start()).env);
  expect(stranger).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('from another server') });

  const database = await createTestDatabase();
  onTestFinished(() => database.drop());
  const env = { DATABASE_URL: database.url, DATA_DIR: temporaryFolder() };
  expect(await run(['restore', backup], env)).toMatchObject({ exitCode: 0 });
  expect((await run(['verify', '--seal', savedSeal(first)], env)).exitCode).toBe(0);
  const restored = await start(env);
  expect(await sealNow(await restored.signIn(broker.email))).toMatchObject({
    number: 2,
    previous: first.hash,
    signer: first.signer,
    faults: [],
  });
}, 120_000);
