import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { backUp } from '../backup/back-up.ts';
import { never, office } from '../backup/testing/daily.ts';
import { newStores } from '../backup/testing/stores.ts';
import { ensureBuilt } from '../build/build.js';
import { startCommand } from '../testing/command.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';

beforeAll(ensureBuilt, 300_000);

const RELEASED = join(import.meta.dirname, 'released/0.1.0/backup.tar.gz');
/** With settings that could not open a database. */
const verify = (...args) => startCommand(['verify', ...args], { DATABASE_URL: 'nowhere' }).finished;
const refusal = (text) => ({ exitCode: 1, stderr: expect.stringContaining(text) });

test("an earlier release's backup is checked with no database, and fails when cut short", async () => {
  expect(await verify(RELEASED)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Backup made at 20.*\nVerified [1-9][\d,]* events, /),
  });
  const cut = join(temporaryFolder(), 'office.tar.gz');
  writeFileSync(cut, readFileSync(RELEASED).subarray(0, -100));
  expect(await verify(cut)).toMatchObject(refusal(`${cut} is damaged`));
});

test.each(['office.tgz', 'office.tar.gz.1', 'history.json'])('a backup named %s passes', async (name) => {
  const file = join(temporaryFolder(), name);
  copyFileSync(RELEASED, file);
  expect(await verify(file)).toMatchObject({ exitCode: 0 });
});

test('a backup of an empty log fails', async () => {
  const { path } = await backUp(await newStores(), join(temporaryFolder(), 'office.tar.gz'), never);
  expect(await verify(path)).toMatchObject(refusal('holds no events'));
});

test('a folder and a missing file are called that', async () => {
  const folder = temporaryFolder();
  expect(await verify(folder)).toMatchObject(refusal('is a folder'));
  expect(await verify(join(folder, 'office.tar.gz'))).toMatchObject(refusal('There is no file'));
});

test.each([['--against-log'], ['--fingerprint', 'a'.repeat(64)]])(
  '%s is refused for a backup, and never ignored',
  async (...option) => expect(await verify(RELEASED, ...option)).toMatchObject(refusal('not a backup')),
);

test('a daily backup fails once a shared document has rotted or is gone', async () => {
  const { upload, runAt, named, sharedCopy } = await office();
  await upload('deed');
  await runAt(1);
  const file = named('01.tar.gz');
  expect(await verify(file)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Verified 3 events, \d+ rows? and 1 document:/),
  });

  writeFileSync(sharedCopy('deed'), 'dead');
  expect(await verify(file)).toMatchObject({
    ...refusal('Verification failed: 1 fault.'),
    stdout: expect.stringMatching(/deed\.pdf.*\nIt can still be restored/),
  });

  rmSync(sharedCopy('deed'));
  expect(await verify(file)).toMatchObject(refusal(sharedCopy('deed')));
});
