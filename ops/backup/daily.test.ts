import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backUp } from './back-up.ts';
import { checkBackup } from './check-backup.ts';
import { damageIn } from './earlier-backups.ts';
import { endsOfNames, never, office, worker } from './testing/daily.ts';
import { newStores } from './testing/stores.ts';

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

test('when a document is damaged before it was ever shared, the last whole backup leaves the rotation', async () => {
  const stores = await office();
  const { folder, runAt, upload, named, liveCopy, migrations } = stores;
  await runAt(1);
  await upload('Offer');
  await backUp(stores, named('01.tar.gz'), never);
  writeFileSync(liveCopy('Offer'), 'OFFER');
  for (const day of [2, 3, 4]) await expect(runAt(day)).rejects.toThrow('"Offer.pdf" was altered');
  expect(endsOfNames(folder)).toEqual(['2027-03-03.tar.gz', '2027-03-04.tar.gz', 'before-damage.tar.gz']);
  expect(await checkBackup(named('before-damage.tar.gz'), migrations)).toMatchObject({ documents: 1 });
});
