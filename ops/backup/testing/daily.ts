import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { seal } from '#event-store/chain.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { createLogger } from '../../logger.ts';
import { sha256 } from '../../testing/documents.ts';
import { temporaryFolder } from '../../testing/temporary-folder.ts';
import { dailyBackups } from '../daily.ts';
import { newStores } from './stores.ts';

export const never = new AbortController().signal;

/** A worker that started at noon on the first of March. */
export function worker(stores, folder) {
  let now = '2027-03-01T12:00:00.000Z';
  const log = [];
  const logger = createLogger('info', { write: (line) => log.push(line) });
  const job = dailyBackups({ ...stores, clock: () => now }, { folder, keep: 2 }, logger);
  return {
    log,
    runAt(day, time = '13:00') {
      now = `2027-03-0${day}T${time}:00.000Z`;
      return job.run(never);
    },
  };
}

export const endsOfNames = (folder) =>
  readdirSync(folder)
    .map((name) => name.replace(/^closing-countdown-\w{8}-/, ''))
    .sort();

/** An office with a few events, one contract's documents, and a worker. */
export async function office(folder = join(temporaryFolder(), 'backups'), contractId = randomUUID(), store?) {
  const live = temporaryFolder();
  const stores = { ...(await newStores([], store)), documents: folderStore(live) };
  await stores.note('a', 2);
  const stream = `contract-${contractId}`;
  async function append(type, data) {
    const envelope = {
      stream,
      commandId: randomUUID(),
      actor: { kind: 'system' },
      actingFor: null,
      recordedAt: stores.clock(),
    };
    await stores.store.append(
      seal([{ type, data }], envelope, (await stores.store.readStream(stream)).at(-1)),
    );
  }
  const pathOf = (content) => join(contractId, sha256(content));
  const liveCopy = (content) => join(live, pathOf(content));
  /** The first name in the folder with this ending. */
  const named = (ending) =>
    join(
      folder,
      readdirSync(folder)
        .sort()
        .find((name) => name.endsWith(ending)),
    );
  return {
    ...stores,
    ...worker(stores, folder),
    folder,
    contractId,
    pathOf,
    liveCopy,
    named,
    sharedCopy: (content) => join(named('-shared'), pathOf(content)),
    async upload(content) {
      mkdirSync(dirname(liveCopy(content)), { recursive: true });
      writeFileSync(liveCopy(content), content);
      const upload = { number: 1, name: `${content}.pdf`, size: content.length, sha256: sha256(content) };
      await append('DocumentAdded', { documentId: content, upload });
    },
    async withdraw(content) {
      await append('DocumentWithdrawn', { documentId: content, number: 1, reason: 'Wrong file' });
      rmSync(liveCopy(content));
    },
  };
}
