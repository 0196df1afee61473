import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { SetupError } from '../../setup-error.ts';
import { waitUntil } from '../waiting.ts';
import { processTree, sendSignal } from './process-tree.ts';
import type { Started } from './supervise.ts';

export interface Program {
  command: string;
  args: string[];
  /** The whole environment, besides PATH, so that the caller's settings cannot point it at real data. */
  env: Record<string, string>;
  cwd: string;
  log: string;
}

export interface Finished {
  ok: boolean;
  printed: string;
}

interface Child {
  pid: number;
  /** The tail of its output. */
  printed(): string;
  isOver(): boolean;
  status: Promise<number | string>;
  kill(): void;
}

const KEPT_CHARACTERS = 4000;
const WITHIN_MS = 120_000;

/** In a session of its own, so that Ctrl-C reaches only the run, which then stops things in order. */
async function launch({ command, args, env, cwd, log }: Program): Promise<Child> {
  const child = spawn(command, args, {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: true,
  });
  await once(child, 'spawn');
  const { pid } = child;
  if (pid === undefined) throw new SetupError(`${command} could not be started.`);
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      appendFileSync(log, text);
      printed = (printed + text).slice(-KEPT_CHARACTERS);
    });
  }
  const isOver = (): boolean => child.exitCode !== null || child.signalCode !== null;
  return {
    pid,
    printed: () => printed.trim(),
    isOver,
    status: once(child, 'close').then(([code, signal]) => code ?? signal),
    kill: () => sendSignal(isOver() ? [] : processTree(pid), 'SIGKILL'),
  };
}

export async function startProgram(
  program: Program,
  isReady: () => Promise<boolean>,
  stopping: AbortSignal,
): Promise<Started> {
  const child = await launch(program);
  const ended = child.status.then((status) => `ended with ${status}: ${child.printed()}`);
  const ready = await waitUntil(() => child.isOver() || isReady(), WITHIN_MS, stopping);
  if (ready && !child.isOver()) return { pid: child.pid, ended };
  child.kill();
  throw new Error(await ended);
}

export async function runProgram(program: Program, stopping: AbortSignal): Promise<Finished> {
  const child = await launch(program);
  await waitUntil(child.isOver, WITHIN_MS, stopping);
  child.kill();
  return { ok: (await child.status) === 0, printed: child.printed() };
}

export function answersOk(url: string): Promise<boolean> {
  return fetch(url, { signal: AbortSignal.timeout(2000) }).then(
    (response) =>
      response.arrayBuffer().then(
        () => response.ok,
        () => false,
      ),
    () => false,
  );
}
