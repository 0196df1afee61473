// The launcher runs before any package is installed, so it imports only Node and plain JavaScript of ours.
// It writes to stderr alone: stdout belongs to the command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { withLock } from '../processes/lock.js';
import { requireSupportedNode } from './node-version.js';

export const checkout = resolve(fileURLToPath(import.meta.url), '../../..');

/** @type {NodeJS.Signals[]} */
const stopSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Runs the launcher's steps. On failure, prints the message without a stack and exits.
 * @param {() => Promise<void>} steps
 * @returns {Promise<void>}
 */
export async function prepare(steps) {
  requireSupportedNode();
  try {
    await steps();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}

/**
 * Does `work` if it is needed. Of several commands started together, one does it and the rest wait.
 * @param {() => boolean} isNeeded
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function whenNeeded(isNeeded, work) {
  if (!isNeeded()) return;
  await withLock(resolve(checkout, 'dist/lock'), async () => {
    if (isNeeded()) await work();
  });
}

/**
 * Runs a program in the checkout, and returns its exit code. A stop signal is forwarded to the program, and
 * this process exits after it does.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>}
 */
export async function run(program, args, options) {
  const child = spawn(program, args, { cwd: checkout, stdio: ['ignore', 2, 2], ...options });
  /** @type {(signal: NodeJS.Signals) => void} */
  const passOn = (signal) => {
    child.once('exit', () => process.exit(128 + constants.signals[signal])).kill(signal);
  };
  for (const signal of stopSignals) process.on(signal, passOn);
  try {
    const [exitCode] = await once(child, 'close');
    return exitCode ?? 1;
  } finally {
    for (const signal of stopSignals) process.off(signal, passOn);
  }
}
