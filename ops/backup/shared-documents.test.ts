import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderStore } from '#workers/documents/folder-store.ts';
import { filesIn } from '../testing/documents.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { backUp } from './back-up.ts';
import { checkBackup } from './check-backup.ts';
import { restore } from './restore.ts';
import { endsOfNames, never, office, worker } from './testing/daily.ts';
import { newStores } from './testing/stores.ts';

const tar = (...args) => execFileSync('tar', args, { encoding: 'utf8' });
const contentsOf = (folder) =>
  filesIn(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .sort();

async function restoredFrom(path) {
  const folder = temporaryFolder();
  const incoming = { folder: temporaryFolder(), reserveBytes: 0 };
  const target = { ...(await newStores()), documents: folderStore(folder), incoming };
  await restore(target, await checkBackup(path, target.migrations), never);
  return contentsOf(folder);
}

test('a document is written once, and goes when the last backup that needs it does', async () => {
  const ours = await office();
  const { folder, runAt, upload, withdraw, named, sharedCopy, migrations } = ours;
  for (const content of ['offer', 'wrong', 'stray']) await upload(content);
  await runAt(1);
  const written = statSync(sharedCopy('offer'));
  const modes = [named('-shared'), dirname(sharedCopy('offer')), sharedCopy('offer'), named('01.tar.gz')];
  expect(modes.map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o700, 0o600, 0o600]);
  expect(tar('-tzf', named('01.tar.gz'))).not.toContain('documents/');
  const shared = named('-shared');

  await withdraw('stray');
  await upload('addendum');
  await runAt(2);
  expect(statSync(sharedCopy('offer'))).toMatchObject({ ino: written.ino, mtimeMs: written.mtimeMs });
  expect(await restoredFrom(named('01.tar.gz'))).toEqual(['offer', 'stray', 'wrong']);
  const setAside = join(folder, 'for-the-auditor');
  copyFileSync(named('02.tar.gz'), setAside);

  await withdraw('wrong');
  for (const day of [3, 4]) await runAt(day);
  expect(contentsOf(shared)).toEqual(['addendum', 'offer', 'wrong']);

  // While a backup cannot be read, what it needs is unknown.
  rmSync(setAside);
  writeFileSync(named('04.tar.gz'), 'rotted');
  await runAt(5);
  expect(contentsOf(shared)).toContain('wrong');
  expect(ours.log.at(-1)).toContain('04.tar.gz is not a Closing Countdown backup');
  await runAt(6);
  expect(contentsOf(shared)).toEqual(['addendum', 'offer']);

  // Another log has the same contract, as after a restore, and withdraws what this one still needs.
  const last = named('06.tar.gz');
  const theirs = await office(folder, ours.contractId);
  await theirs.upload('offer');
  await theirs.runAt(1);
  await theirs.withdraw('offer');
  for (const day of [2, 3]) await theirs.runAt(day);
  expect(await checkBackup(last, migrations)).toMatchObject({ documents: 2, damaged: [] });
});

test('a daily file needs its folder, says so, and can do without a copy that is lost for good', async () => {
  const { runAt, upload, named, pathOf, migrations } = await office();
  for (const content of ['offer', 'deed']) await upload(content);
  await runAt(1);
  const away = temporaryFolder();
  const [file, shared] = [join(away, 'office.tar.gz'), join(away, basename(named('-shared')))];
  copyFileSync(named('01.tar.gz'), file);
  const advice = `Copy the whole folder ${basename(shared)} from BACKUP_DIR to ${away}`;
  await expect(checkBackup(file, migrations)).rejects.toThrow(advice);

  cpSync(named('-shared'), shared, { recursive: true });
  rmSync(join(shared, pathOf('deed')));
  await expect(checkBackup(file, migrations)).rejects.toThrow(join(shared, pathOf('deed')));
  writeFileSync(join(shared, pathOf('deed')), '');
  expect((await checkBackup(file, migrations)).damaged).toEqual([
    expect.stringContaining('"deed.pdf" was altered'),
  ]);
  expect(await restoredFrom(file)).toEqual(['offer']);
});

test('a rotted or lost copy is replaced, and a damaged live document replaces nothing', async () => {
  const { runAt, upload, named, pathOf, liveCopy, sharedCopy, log, migrations } = await office();
  for (const content of ['offer', 'deed']) await upload(content);
  await runAt(1);
  writeFileSync(sharedCopy('offer'), 'OFFER');
  rmSync(sharedCopy('deed'));
  await runAt(2);
  expect(log.filter((line) => line.includes('altered copy'))).toEqual([
    expect.stringContaining(pathOf('offer')),
  ]);
  expect(await checkBackup(named('01.tar.gz'), migrations)).toMatchObject({ documents: 2, damaged: [] });

  writeFileSync(liveCopy('offer'), 'OFFER');
  rmSync(liveCopy('deed'));
  for (const day of [3, 4, 5])
    await expect(runAt(day)).rejects.toThrow(/"offer.pdf" was altered.*\n.*"deed.pdf" is missing/);
  expect(contentsOf(named('-shared'))).toEqual(['deed', 'offer']);
  expect(tar('-xzOf', named('05.tar.gz'), `documents/${pathOf('offer')}`)).toBe('offer');
  expect(await restoredFrom(named('05.tar.gz'))).toEqual(['deed', 'offer']);

  // With both copies damaged, the last file that holds a good one leaves the rotation.
  writeFileSync(sharedCopy('offer'), 'oFFER');
  for (const day of [6, 7]) await expect(runAt(day)).rejects.toThrow('"offer.pdf" was altered');
  expect(tar('-xzOf', named('before-damage.tar.gz'), `documents/${pathOf('offer')}`)).toBe('offer');
});

test('a backup that left the rotation keeps its documents, and whole files are rotated as ever', async () => {
  const stores = await office();
  const { folder, runAt, upload, withdraw, named, query } = stores;
  await upload('wrong');
  await runAt(2);
  const whole = named('02.tar.gz').replace('03-02', '03-01');
  await backUp(stores, whole, never);
  expect(tar('-xzOf', whole, `documents/${stores.pathOf('wrong')}`)).toBe('wrong');

  await withdraw('wrong');
  await query(
    `alter table events disable trigger user; update events set data = '{"n": 1}' where stream = 'note-a'`,
  );
  for (const day of [3, 4, 5]) await expect(runAt(day)).rejects.toThrow('note-a: version 1 was altered');
  expect(endsOfNames(folder)).toEqual([
    '2027-03-04.tar.gz',
    '2027-03-05.tar.gz',
    'before-damage.tar.gz',
    'shared',
  ]);
  expect(await restoredFrom(named('before-damage.tar.gz'))).toEqual(['wrong']);
});

test('a full disk, or a worker that lost its lock and goes on, harms no kept backup', async () => {
  const stores = await office();
  const { folder, runAt, upload, withdraw, named, query, migrations } = stores;
  await upload('offer');
  for (const day of [1, 2]) await runAt(day);
  await upload('deed');
  const full = worker({ ...stores, settings: { diskReserveBytes: Number.MAX_SAFE_INTEGER } }, folder);
  await expect(full.runAt(3)).rejects.toThrow('less than DISK_RESERVE_MB');
  expect(endsOfNames(folder)).toEqual(['2027-03-01.tar.gz', '2027-03-02.tar.gz', 'shared']);

  // The first worker has listed the offer when it stalls. The second then rotates the offer away.
  async function open(key) {
    if (!stores.pathOf('deed').endsWith(key.sha256) || !existsSync(stores.liveCopy('offer')))
      return stores.documents.open(key);
    await query(`select pg_terminate_backend(pid, 5000) from pg_locks
      where locktype = 'advisory' and database = (select oid from pg_database where datname = current_database())`);
    await withdraw('offer');
    for (const day of [3, 4]) await runAt(day);
    return stores.documents.open(key);
  }
  await expect(worker({ ...stores, documents: { open } }, folder).runAt(3)).rejects.toThrow(
    'cannot be written',
  );
  expect(endsOfNames(folder)).toEqual(['2027-03-03.tar.gz', '2027-03-04.tar.gz', 'shared']);
  expect(contentsOf(named('-shared'))).toEqual(['deed']);
  expect(await checkBackup(named('03.tar.gz'), migrations)).toMatchObject({ documents: 1, damaged: [] });
});
