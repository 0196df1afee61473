import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkout } from '../launcher/steps.js';
import { temporaryFolder } from '../testing/temporary-folder.ts';

// `npm install` leaves out another platform's optional package that its registry lacks, and says nothing.
// `npm ci`, and with it every fresh clone, then fails.
test('npm ci accepts the lockfile', () => {
  const clone = temporaryFolder();
  for (const name of ['package.json', 'package-lock.json'])
    copyFileSync(join(checkout, name), join(clone, name));
  const args = ['ci', '--dry-run', '--offline', '--ignore-scripts', '--loglevel=error', `--prefix=${clone}`];
  const { status, stderr } = spawnSync('npm', args, { cwd: clone, encoding: 'utf8' });
  expect(status, stderr).toBe(0);
});

test('the lockfile names no registry', () => {
  expect(readFileSync(join(checkout, 'package-lock.json'), 'utf8')).not.toContain('"resolved"');
});
