import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'logger-'));
  await build({
    configFile: false,
    logLevel: 'silent',
    ssr: { noExternal: true },
    build: {
      ssr: join(import.meta.dirname, 'logger.ts'),
      outDir: folder,
      rolldownOptions: { output: { format: 'cjs' } },
    },
  });
});
afterAll(() => rm(folder, { recursive: true }));

test.each([
  ['ends', ''],
  ['exits at once', 'process.exit(1)'],
  ['throws', 'throw new Error()'],
])('the last lines are written, once and in order, when the process %s', async (_how, end) => {
  const script = `const log = require('./logger.cjs').createLogger('info'); log.info('one'); log.error('two'); ${end}`;
  const { stderr } = await promisify(execFile)(process.execPath, ['-e', script], { cwd: folder }).catch(
    (failure) => failure,
  );
  const lines = stderr.split('\n').filter((line) => line.startsWith('{'));
  expect(lines.map((line) => JSON.parse(line).msg)).toEqual(['one', 'two']);
});
