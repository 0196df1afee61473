import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { seal } from '#event-store/chain.ts';
import { createLogger } from '../logger.ts';
import { sha256 } from '../testing/documents.ts';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { checkBackup } from './check-backup.ts';
import { dailyBackups } from './daily.ts';
import { damageIn } from './earlier-backups.ts';
import { newStores } from './testing/stores.ts';

const never = new AbortController().signal;

/** A worker that started at noon on the first of March. */
function worker(stores, folder) {
  let now = '2027-03-01T12:00:00.000Z';
  const log = [];
  const logger = createLogger('info', { write: (line) => log.push(line) });
  const job = dailyBackups({ ...stores, clock: () => now }, { folder, keep: 2 }, logger);
  return {
    log,
    runAt(day, time = '13:00') {
      now = `2027-03-0${day}T${time}:00.000Z`;
      return job.run(never);
    },
  };
}

async function office(folder = join(temporaryFolder(), 'backups')) {
  const stores = await newStores();
  await stores.note('a', 2);
  return { ...stores, folder, ...worker(stores, folder) };
}

const endsOfNames = (folder) =>
  readdirSync(folder)
    .map((name) => name.replace(/^closing-countdown-\w{8}-/, ''))
    .sort();

test('one backup is made each day, but not at start, and the newest are kept', async () => {
  const { folder, runAt, log, migrations } = await office();
  await runAt(1, '12:00');
  expect(existsSync(folder)).toBe(false);
  for (const day of [1, 2, 3]) for (const time of ['13:00', '23:00']) await runAt(day, time);
  expect(log).toHaveLength(3);
  expect(endsOfNames(folder)).toEqual(['2027-03-02.tar.gz', '2027-03-03.tar.gz']);
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  expect(await checkBackup(join(folder, readdirSync(folder)[0]), migrations)).toMatchObject({ events: 2 });
});

test('of several workers, one makes it', async () => {
  const first = await office();
  const workers = [first, worker(first, first.folder), worker(first, first.folder)];
  await Promise.all(workers.map(({ runAt }) => runAt(1)));
  expect(workers.flatMap(({ log }) => log)).toHaveLength(1);
});

test("rotation removes a killed backup's draft, and never another office's backup or another file", async () => {
  const old = await office();
  await old.runAt(1);
  const [name] = readdirSync(old.folder);
  writeFileSync(join(old.folder, `${name}.0123abcd.partial`), '');
  writeFileSync(join(old.folder, 'notes.txt'), '');
  await old.runAt(2);

  await worker(await newStores(), old.folder).runAt(3);
  const fresh = await office(old.folder);
  for (const day of [4, 5, 6]) await fresh.runAt(day);
  expect(endsOfNames(old.folder)).toEqual([
    ...[1, 2, 5, 6].map((day) => `2027-03-0${day}.tar.gz`),
    'notes.txt',
  ]);
});

test('backups of an altered log go on, and the last from before each alteration leaves the rotation', async () => {
  const { folder, runAt, query, note } = await office();
  await note('b');
  const alter = (stream) =>
    query(
      `alter table events disable trigger user; update events set data = '{"n": 1}' where stream = '${stream}'`,
    );
  for (const day of [1, 2]) await runAt(day);
  await alter('note-a');
  for (const day of [3, 4, 5]) await expect(runAt(day)).rejects.toThrow('note-a: version 1 was altered');
  await alter('note-b');
  for (const day of [6, 7, 8]) await expect(runAt(day)).rejects.toThrow('note-b: version 1 was altered');
  expect(endsOfNames(folder)).toEqual([
    '2027-03-05-before-damage.tar.gz',
    '2027-03-07.tar.gz',
    '2027-03-08.tar.gz',
    'before-damage.tar.gz',
  ]);
  expect(await damageIn(join(folder, readdirSync(folder).sort().at(-1)))).toEqual([]);
});

test('when a document is damaged, the last backup from before leaves the rotation', async () => {
  const stores = await newStores();
  const upload = { number: 1, name: 'Offer.pdf', size: 5, sha256: sha256('offer') };
  const envelope = {
    stream: `contract-${randomUUID()}`,
    commandId: 'test',
    actor: { kind: 'system' },
    actingFor: null,
    recordedAt: stores.clock(),
  };
  await stores.store.append(
    seal([{ type: 'DocumentAdded', data: { documentId: 'offer', upload } }], envelope, undefined),
  );
  let content = 'offer';
  const documents = { open: async () => ({ size: 5, body: Readable.from(Buffer.from(content)) }) };
  const folder = temporaryFolder();
  const { runAt } = worker({ ...stores, documents }, folder);
  await runAt(1);
  content = 'OFFER';
  for (const day of [2, 3, 4]) await expect(runAt(day)).rejects.toThrow('"Offer.pdf" was altered');
  expect(endsOfNames(folder)).toEqual(['2027-03-03.tar.gz', '2027-03-04.tar.gz', 'before-damage.tar.gz']);
  expect(await checkBackup(join(folder, readdirSync(folder).sort().at(-1)), stores.migrations)).toMatchObject(
    { documents: 1 },
  );
});
