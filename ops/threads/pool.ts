import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { Tinypool } from 'tinypool';
import type { InputOf, ResultOf, Threads, WorkName } from '#command-api/heavy-work.ts';
import { giveWay } from '#event-store/give-way.ts';
import { keyedMutex } from '#event-store/keyed-mutex.ts';
import { fromOutcome, type Outcome } from './outcome.ts';

/** Built from main.ts. This file is two folders deep both in the sources and in dist/server. */
const PROGRAM = resolve(import.meta.dirname, '../../dist/threads/main.js');

/** Each has a heap of its own, so their number bounds the memory. More cores are for more processes. */
const THREADS = 2;
const IDLE_MS = 30_000;
/** Work that outgrows this fails alone. With no limit, V8 would also let garbage pile up to several times the data. */
const HEAP = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 16 };

/** Threads start when there is work, and end when there has been none for a while. */
export function openThreads(logger: Logger): Threads & { close(): Promise<void> } {
  const pool = new Tinypool({
    minThreads: 0,
    maxThreads: THREADS,
    idleTimeout: IDLE_MS,
    resourceLimits: HEAP,
  });
  pool.on('error', (err) => logger.error({ err }, 'a worker thread failed'));
  const inOwnTurn = keyedMutex();
  // Work waits here, since the pool's own queue would stand still after its last thread had died.
  const whenFree = pLimit(THREADS);

  async function run<Name extends WorkName>(
    account: string,
    name: Name,
    input: InputOf<Name>,
  ): Promise<ResultOf<Name>> {
    async function start(): Promise<Outcome<ResultOf<Name>>> {
      // A large input takes a while to copy.
      await giveWay();
      return pool.run({ name, input }, { filename: PROGRAM });
    }
    return fromOutcome(await inOwnTurn(account, () => whenFree(start)));
  }

  return { run, close: () => pool.destroy() };
}
