import { type FileReading, toFileReading } from '#domain/reviews/check/document-check.ts';
import { unlessUnreadable } from '#event-store/repository.ts';
import { tryWithLock } from '#projections/locks.ts';
import type { Job } from '#projections/runner/job.ts';
import type { WorkerDependencies } from '../dependencies.ts';
import { type Incoming, receive } from '../documents/incoming.ts';
import type { ContentKey } from '../documents/store.ts';
import { READING_LIMITS } from '../reading/limits.ts';
import { readInChild } from '../reading/read-in-child.ts';
import { OtherPaper, Unreadable } from '../reading/unreadable.ts';
import { dropOutdatedReadings, nextToRead, saveReading } from './readings.ts';

/** Nobody asked for this reading, and a long scan is mostly a report. */
const LIMITS = { ...READING_LIMITS, scannedPages: 40 };

type Dependencies = WorkerDependencies & { incoming: Incoming };

const unreadable = (problem: string): FileReading => ({ state: 'unreadable', problem });

async function read(deps: Dependencies, key: ContentKey, signal: AbortSignal): Promise<FileReading> {
  const amends = await unlessUnreadable(deps.contracts.load(key.contractId));
  const content = amends && (await deps.documents.open(key));
  if (!content) return unreadable('The file could not be opened.');
  return receive(deps.incoming, content.body, async ({ path }): Promise<FileReading> => {
    try {
      const task = { path, amends, prefersContract: true, limits: LIMITS };
      return toFileReading(await readInChild(task, { signal, onProgress: () => {} }));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof OtherPaper) return { state: 'other' };
      if (error instanceof Unreadable) return unreadable(error.message);
      // To try again would hold up every document behind this one.
      deps.logger.error({ err: error, contractId: key.contractId }, 'a queued document could not be read');
      return unreadable('The reader failed on this file.');
    }
  }).finally(() => content.body.destroy());
}

/** Reads the documents in the brokers' queues, one at a time across all servers. */
export function queueReadingJob(deps: Dependencies): Job {
  async function readAll(stopping: AbortSignal): Promise<void> {
    for (let keys = await nextToRead(deps.db); keys.length > 0; keys = await nextToRead(deps.db))
      for (const key of keys) await saveReading(deps.db, key, await read(deps, key, stopping));
  }
  return {
    name: 'queue-reading',
    everyMs: 2000,
    run: (stopping) =>
      tryWithLock(deps.db, 'queue-reading', () => readAll(stopping)).catch((error: unknown) => {
        if (!stopping.aborted) throw error;
      }),
  };
}

export function readingSweepJob({ db }: WorkerDependencies): Job {
  return { name: 'reading-sweep', everyMs: 60_000, run: () => dropOutdatedReadings(db) };
}
