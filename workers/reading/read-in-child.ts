import { fork } from 'node:child_process';
import { resolve } from 'node:path';
import type { Progress } from '#domain/reading/reading.ts';
import type { Reading, Report, Task } from './messages.ts';
import { OtherPaper, Unreadable } from './unreadable.ts';

/** Built from child/main.ts. This file is two folders deep both in the sources and in dist/server. */
const PROGRAM = resolve(import.meta.dirname, '../../dist/reader/main.js');

const TOO_SLOW = 'This file takes too long to read. Try a copy that holds only the contract and its addenda.';

export interface Listener {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Reads one file in a process of its own, which has ended by the time that the promise settles. */
export async function readInChild(task: Task, { signal, onProgress }: Listener): Promise<Reading> {
  signal.throwIfAborted();
  // The file is a stranger's, so the process gets none of the server's settings.
  const child = fork(PROGRAM, {
    env: {},
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const closed = new Promise((resolve) => child.once('close', resolve));
  const timers: NodeJS.Timeout[] = [];
  const done = new AbortController();
  try {
    return await new Promise((succeed, fail) => {
      const failAfter = (ms: number): NodeJS.Timeout => setTimeout(() => fail(new Unreadable(TOO_SLOW)), ms);
      const pageTimer = failAfter(task.limits.pageTimeMs);
      timers.push(pageTimer, failAfter(task.limits.timeMs));
      signal.addEventListener('abort', () => fail(signal.reason), { signal: done.signal });
      child.on('error', fail);
      child.on('close', (code, cause) => fail(new Error(`The reader ended with ${cause ?? code}.`)));
      child.on('message', (report: Report) => {
        if (report.type === 'reading') succeed(report.reading);
        else if (report.type === 'unreadable') fail(new Unreadable(report.message));
        else if (report.type === 'other-paper') fail(new OtherPaper(report.message));
        else if (report.type === 'failure') fail(new Error(`The reader failed: ${report.stack}`));
        else {
          pageTimer.refresh();
          onProgress(report.progress);
        }
      });
      child.send(task);
    });
  } finally {
    done.abort();
    child.removeAllListeners('message').kill('SIGKILL');
    for (const timer of timers) clearTimeout(timer);
    await closed;
  }
}
