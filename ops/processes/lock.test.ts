import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { withLock } from './lock.js';

function contender(folder, script) {
  const imports = `import fs from 'node:fs/promises'; import { withLock } from '${new URL('lock.js', import.meta.url)}';`;
  return spawn(process.execPath, ['--input-type=module', '-e', imports + script], { cwd: folder });
}

test('processes take turns, so no update is lost', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'count'), '0');
  const script = `for (let turn = 0; turn < 50; turn++) {
    await withLock('lock', async () => fs.writeFile('count', String(Number(await fs.readFile('count')) + 1)));
  }`;
  await Promise.all([1, 2, 3, 4].map(() => once(contender(folder, script), 'exit')));
  expect(readFileSync(join(folder, 'count'), 'utf8')).toBe('200');
});

test('the lock of a killed holder passes on', async () => {
  const folder = temporaryFolder();
  const holder = contender(
    folder,
    `await withLock('lock', () => new Promise(() => { console.log('held'); process.stdin.resume(); }));`,
  );
  await once(holder.stdout, 'data');
  const next = withLock(join(folder, 'lock'), async () => holder.killed);
  holder.kill('SIGKILL');
  expect(await next).toBe(true);
  expect(readdirSync(join(folder, 'lock'))).toEqual([]);
});

test('a holder from before a reboot, or from a container that is gone, does not count', async () => {
  const folder = temporaryFolder();
  const holder = join(folder, `elsewhere_${process.pid}_1_1`);
  writeFileSync(holder, '');
  utimesSync(holder, 0, 0);
  expect(await withLock(folder, async () => readdirSync(folder))).toHaveLength(1);
});
