import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { copyFileSync, cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import { LOG_START } from '#event-store/event-store.ts';
import { parseConnectionString } from '#event-store/eventstoredb/connection-string.ts';
import { eventStoreDbEventStore } from '#event-store/eventstoredb/eventstoredb-event-store.ts';
import { startDouble } from '#event-store/eventstoredb/testing/double.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { filesIn } from '../testing/documents.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { backUp } from './back-up.ts';
import { checkBackup } from './check-backup.ts';
import { restore } from './restore.ts';
import { RUN_EVENTS, shareLog } from './shared-log.ts';
import { endsOfNames, never, office } from './testing/daily.ts';
import { newStores } from './testing/stores.ts';

const entriesOf = (path, folder) =>
  execFileSync('tar', ['-xzOf', path, folder], { encoding: 'utf8', maxBuffer: 2 ** 24 })
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

const logOf = async ({ store }) =>
  (await store.readAll(LOG_START, 10 * RUN_EVENTS)).events.map(({ position: _, ...event }) => event);

async function newTarget() {
  const incoming = { folder: temporaryFolder(), reserveBytes: 0 };
  return { ...(await newStores()), documents: folderStore(temporaryFolder()), incoming };
}

async function restoredLog(path) {
  const target = await newTarget();
  await restore(target, await checkBackup(path, target.migrations), never);
  return logOf(target);
}

/** An office whose log is two runs and two more events. */
async function busyOffice(store?) {
  const ours = await office(undefined, undefined, store);
  const addRun = async (name) => {
    for (const half of [1, 2]) await ours.note(`${name}${half}`, RUN_EVENTS / 2);
  };
  for (const name of ['b', 'c']) await addRun(name);
  return {
    ...ours,
    addRun,
    runsOf: (ending) =>
      entriesOf(ours.named(ending), 'runs').map(({ contractId, sha256 }) =>
        join(ours.named('-shared'), contractId, sha256),
      ),
    tamper: (statement) => ours.query(`alter table events disable trigger user; ${statement}`),
  };
}

const ALTER = `update events set data = '{"n": 1}' where stream = 'note-a' and version = 1`;

async function eventStoreDb() {
  const double = await startDouble();
  onTestFinished(double.stop);
  const store = eventStoreDbEventStore(parseConnectionString(double.url));
  onTestFinished(() => store.close());
  return store;
}

test.each([
  ['Postgres', () => undefined],
  ['EventStoreDB', eventStoreDb],
])('a run of a log in %s is written once, and each day restores as it was', async (_, openStore) => {
  const ours = await busyOffice(await openStore());
  const { runAt, named, runsOf } = ours;
  await runAt(1);
  const [firstLog, firstRuns] = [await logOf(ours), runsOf('01.tar.gz')];
  const written = statSync(firstRuns[0]);
  expect(written.mode & 0o777).toBe(0o600);
  expect(entriesOf(named('01.tar.gz'), 'log')).toEqual(firstLog.slice(2 * RUN_EVENTS));

  // The log now ends with a run.
  await ours.note('d', RUN_EVENTS - 2);
  await runAt(2);
  expect(runsOf('02.tar.gz')).toEqual([...firstRuns, expect.any(String)]);
  expect(entriesOf(named('02.tar.gz'), 'log')).toEqual([]);
  expect(filesIn(named('-shared'))).toHaveLength(3);
  expect(statSync(firstRuns[0])).toMatchObject({ ino: written.ino, mtimeMs: written.mtimeMs });
  expect(await restoredLog(named('01.tar.gz'))).toEqual(firstLog);
  expect(await restoredLog(named('02.tar.gz'))).toEqual(await logOf(ours));
});

test('a backup by command holds the whole log', async () => {
  const ours = await busyOffice();
  await ours.runAt(1);
  const { path } = await backUp(ours, join(temporaryFolder(), 'office.tar.gz'), never);
  expect(entriesOf(path, 'log')).toEqual(await logOf(ours));
});

test('a rotted or lost run is refused, until the next backup writes it again', async () => {
  const { runAt, named, runsOf, log, migrations } = await busyOffice();
  await runAt(1);
  const [first, second] = runsOf('01.tar.gz');
  const check = () => checkBackup(named('01.tar.gz'), migrations);
  copyFileSync(first, second);
  await expect(check()).rejects.toThrow(`${second}, which was altered`);
  rmSync(first);
  await expect(check()).rejects.toThrow(`${first}, which is missing`);

  await runAt(2);
  expect(log.filter((line) => line.includes('altered copy'))).toEqual([expect.stringContaining(second)]);
  expect(await check()).toMatchObject({ events: 2 * RUN_EVENTS + 2, damaged: [] });
});

test('a daily file needs its runs beside it, and a restore checks them again as it reads', async () => {
  const { runAt, named, migrations } = await busyOffice();
  await runAt(1);
  const away = temporaryFolder();
  const [file, shared] = [join(away, 'office.tar.gz'), join(away, basename(named('-shared')))];
  copyFileSync(named('01.tar.gz'), file);
  const advice = `Copy the whole folder ${basename(shared)} from BACKUP_DIR to ${away}`;
  await expect(checkBackup(file, migrations)).rejects.toThrow(advice);

  cpSync(named('-shared'), shared, { recursive: true });
  const checked = await checkBackup(file, migrations);
  const [one, other] = filesIn(shared).map((name) => join(shared, name));
  copyFileSync(one, other);
  await expect(restore(await newTarget(), checked, never)).rejects.toThrow(`${other}, which was altered`);
});

test.each([
  ['altered', ALTER],
  ['removed', `delete from events where stream = 'note-a' and version = 1`],
])('an event %s inside a shared run is reported, and the good run stays while needed', async (_, change) => {
  const ours = await busyOffice();
  const { runAt, named, runsOf, tamper } = ours;
  await runAt(1);
  const sound = await logOf(ours);
  await tamper(change);
  for (const day of [2, 3, 4]) await expect(runAt(day)).rejects.toThrow('note-a: ');
  expect(await restoredLog(named('04.tar.gz'))).toEqual(await logOf(ours));
  expect(await restoredLog(named('before-damage.tar.gz'))).toEqual(sound);

  rmSync(named('before-damage.tar.gz'));
  await expect(runAt(5)).rejects.toThrow('note-a: ');
  const kept = filesIn(named('-shared')).map((name) => join(named('-shared'), name));
  expect(kept.sort()).toEqual(runsOf('05.tar.gz').sort());
});

test('a log that was put back and went on differently is backed up as it is now', async () => {
  const ours = await busyOffice();
  await ours.runAt(1);
  await ours.tamper(`delete from events where stream like 'note-c%'`);
  await ours.addRun('c');
  await ours.runAt(2);
  expect(await restoredLog(ours.named('02.tar.gz'))).toEqual(await logOf(ours));
});

test('the last backup from before damage leaves the rotation even if it has lost a run', async () => {
  const { folder, runAt, named, runsOf, tamper, migrations } = await busyOffice();
  for (const day of [1, 2]) await runAt(day);
  const [, second] = runsOf('02.tar.gz');
  const copy = readFileSync(second);
  rmSync(second);
  await tamper(`delete from events where stream = 'note-a' and version = 1`);
  for (const day of [3, 4, 5]) await expect(runAt(day)).rejects.toThrow('note-a: ');
  expect(endsOfNames(folder)).toEqual([
    '2027-03-04.tar.gz',
    '2027-03-05.tar.gz',
    'before-damage.tar.gz',
    'shared',
  ]);
  writeFileSync(second, copy);
  expect(await checkBackup(named('before-damage.tar.gz'), migrations)).toMatchObject({ damaged: [] });
});

test('large events end a run early, and from one too large to share the log goes into the file', async () => {
  const large = { data: 'x'.repeat(2_500_000) };
  const huge = { data: randomBytes(MAX_DOCUMENT_BYTES).toString('base64') };
  const events = [large, large, huge, large, large, {}];
  const parts = [];
  for await (const part of shareLog([{ kind: 'events', events }], { keep: async () => {} }, never))
    parts.push(part.kind === 'runs' ? `${part.keys.length} run` : part.events.length);
  expect(parts).toEqual(['1 run', 1, 2, 1]);
});

test.skipIf(spawnSync('psql', ['--version']).error)(
  'the script mends events from a daily file, and changes nothing if a run is altered',
  async () => {
    const ours = await busyOffice();
    await ours.runAt(1);
    const sound = await logOf(ours);
    await ours.tamper(`${ALTER}; delete from events where stream = 'note-c2'`);
    const damaged = await logOf(ours);
    const mend = () =>
      spawnSync('sh', [join(import.meta.dirname, '../../docs/mend-events.sh')], {
        env: { PATH: process.env.PATH, BACKUP: ours.named('01.tar.gz'), DATABASE_URL: ours.url },
        encoding: 'utf8',
      });
    const [first, second] = ours.runsOf('01.tar.gz');
    const copy = readFileSync(second);
    copyFileSync(first, second);
    expect(mend()).toMatchObject({ status: 1, stderr: expect.stringContaining(basename(second)) });
    expect(await logOf(ours)).toEqual(damaged);

    writeFileSync(second, copy);
    expect(mend()).toMatchObject({ status: 0, stderr: '' });
    expect(await logOf(ours)).toEqual(sound);
  },
);
