import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { ensureToolBuilt } from '../build/build.js';
import { GUARANTEES } from '../chaos/check/guarantees.ts';
import { kindsOfFault } from '../chaos/faults/kinds.ts';
import { ERRANDS } from '../chaos/load/errands.ts';
import { processTree } from '../chaos/site/process-tree.ts';
import { checkout } from '../launcher/steps.js';
import { inspectProcess } from '../processes/inspect-process.js';
import { temporaryFolder } from '../testing/temporary-folder.ts';

/** Beyond the run's own limits, so that it is the run which says what did not recover. */
const PATIENCE_MS = 400_000;

beforeAll(() => ensureToolBuilt('chaos'), PATIENCE_MS);

function startRun() {
  const folder = temporaryFolder();
  const child = spawn(process.execPath, [join(checkout, 'dist/chaos/main.js'), '--brief', '--seed', '1'], {
    env: { PATH: process.env.PATH, TMPDIR: folder },
  });
  const run = { child, folder, printed: '', ended: once(child, 'close').then(([exitCode]) => exitCode) };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (text) => {
      run.printed += text;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await run.ended;
  });
  return run;
}

test('every claim holds through each kind of fault', { timeout: PATIENCE_MS }, async () => {
  const run = startRun();
  expect(await run.ended, run.printed).toBe(0);
  for (const guarantee of Object.values(GUARANTEES)) expect(run.printed).toContain(`held    ${guarantee}`);
  const disk = { fill: /^Disk +a tmpfs/m.test(run.printed) };
  for (const { name } of kindsOfFault({ disk })) expect(run.printed).toMatch(RegExp(` 1 ${name}(,|\n)`));
  // A run in which nothing got through, or nothing was in the way, would hold every claim too.
  expect(run.printed).toMatch(
    /amendment, .* create, .* edit, .* imported row, .* upload; [1-9]\d* only after a retry/,
  );
  for (const name of Object.keys(ERRANDS))
    expect(run.printed).toMatch(RegExp(`^Errands .* ${name}(,|$)`, 'm'));
  expect(run.printed).toMatch(/^Mail +[1-9]/m);
  expect(run.printed).toMatch(/^Webhooks +[1-9]/m);
  expect(run.printed).toMatch(/^Floods .* × (429|503)/m);
  expect(run.printed).toMatch(/^Peak memory +both \d{3} MB, api \d{3} MB, worker \d{3} MB/m);
  expect(readdirSync(run.folder)).toEqual([]);
});

test('Ctrl-C in the middle of the faults leaves no process and no file', {
  timeout: PATIENCE_MS,
}, async () => {
  const run = startRun();
  await vi.waitFor(() => expect(run.printed).toContain('recovered in'), PATIENCE_MS / 2);
  const processes = processTree(run.child.pid);
  expect(processes.length).toBeGreaterThan(5);
  run.child.kill('SIGINT');
  expect(await run.ended, run.printed).toBe(130);
  expect(processes.filter(inspectProcess)).toEqual([]);
  expect(readdirSync(run.folder)).toEqual([]);
});
