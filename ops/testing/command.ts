import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { checkout } from '../launcher/steps.js';
import { temporaryFolder } from './temporary-folder.ts';

/**
 * Starts the built `closing-countdown` in a process group of its own, as a terminal would, with only the
 * given settings. Call `ensureBuilt` first. The command is stopped when the test ends.
 */
export function startCommand(args, settings, cwd = temporaryFolder()) {
  const child = spawn(process.execPath, [join(checkout, 'ops/launcher/closing-countdown.js'), ...args], {
    cwd,
    env: { PATH: process.env.PATH, PORT: '0', ...settings },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  const printed = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      printed[stream] += text;
    });
  }
  const finished = once(child, 'close').then(([exitCode]) => ({ exitCode, ...printed }));
  onTestFinished(async () => {
    child.kill('SIGTERM');
    await finished;
  });

  return {
    finished,
    /** Signals the whole group, as Ctrl-C does. */
    signal: (name) => void process.kill(-child.pid, name),
    /** Waits for the command to print a match. */
    prints: (pattern) =>
      new Promise((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(printed.stdout + printed.stderr);
          if (match) resolve(match[0]);
        };
        look();
        child.stdout.on('data', look);
        child.stderr.on('data', look);
        finished.then(() => reject(new Error(`Ended without printing ${pattern}:\n${printed.stderr}`)));
      }),
  };
}
