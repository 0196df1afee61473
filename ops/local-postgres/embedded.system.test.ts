import { spawnSync } from 'node:child_process';
import { cpSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../testing/temporary-folder.ts';
import { embeddedPrograms, packageFolder } from './embedded.ts';

/** The package as npm unpacks it, before any install script has run. */
function unpacked() {
  const root = temporaryFolder();
  cpSync(packageFolder(), root, { recursive: true, filter: (path) => !lstatSync(path).isSymbolicLink() });
  return root;
}

const runs = (folder) => (spawnSync(join(folder, 'initdb'), ['--version']).status === 0 ? folder : undefined);

test('the programs run in place although npm skipped the install script', () => {
  const root = unpacked();
  expect(embeddedPrograms(temporaryFolder(), runs, root)).toBe(join(root, 'native/bin'));
});

test('programs that cannot run in place are copied once, and the original stays private', () => {
  const root = unpacked();
  const cache = join(temporaryFolder(), 'cache');
  const runsElsewhere = (folder) => (folder.startsWith(root) ? undefined : runs(folder));

  const copy = embeddedPrograms(cache, runsElsewhere, root);
  expect(copy.startsWith(cache)).toBe(true);
  expect([root, cache, join(copy, '../..')].map((folder) => statSync(folder).mode & 0o777)).toEqual([
    0o700, 0o755, 0o755,
  ]);

  const { ino } = statSync(copy);
  expect(statSync(embeddedPrograms(cache, runsElsewhere, root)).ino).toBe(ino);
});
