import { randomUUID } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { sql } from 'kysely';
import type { Clock } from '#event-store/clock.ts';
import { type EventStore, LOG_START, type Position } from '#event-store/event-store.ts';
import { giveWay } from '#event-store/give-way.ts';
import { isOutage } from '#event-store/postgres/outage.ts';
import { shareOf } from '#event-store/read-in-order.ts';
import type { Database } from '#projections/database.ts';
import type { OnProgress } from '#projections/runner/progress.ts';
import { checkEnds } from '#projections/runner/stream-ends/check-ends.ts';
import type { StreamEnd } from '#projections/runner/stream-ends/stream-ends-view.ts';
import { knownEnds } from '#projections/runner/stream-ends/stream-ends-view.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { recordDamagedFiles, recordVerification } from '#workers/history/last-verification.ts';
import release from '../../package.json' with { type: 'json' };
import { appliedMigrations } from '../database/migrate.ts';
import { SetupError } from '../setup-error.ts';
import { trackDocuments } from '../verify/held-content.ts';
import { type Entry, writeArchive } from './archive.ts';
import { copyDocuments } from './documents.ts';
import { nameForDamaged } from './earlier-backups.ts';
import {
  type LogPart,
  type Manifest,
  type Part,
  SHARING_FORMAT,
  type StoredPart,
  toEntry,
  WHOLE_FORMAT,
} from './format.ts';
import { trackDamage, trackEnds } from './log-damage.ts';
import { openSharedFolder, type Sharing } from './shared-folder.ts';
import { shareLog } from './shared-log.ts';
import { listTables, readRows, readSequences } from './tables.ts';

const EVENTS_AT_ONCE = 500;
const FAULTS_NAMED = 50;

export interface Source {
  db: Database;
  store: EventStore;
  documents: DocumentStore;
  settings: { diskReserveBytes: number };
  clock: Clock;
}

export interface Contents {
  rows: number;
  events: number;
  documents: number;
  /** A line for each fault in the log, and for each document whose content is missing or altered. */
  damaged: string[];
}

/** All tables, from one snapshot. `onEnds` receives the stream ends in that snapshot. */
async function* tableParts(
  db: Database,
  about: Pick<Manifest, 'format' | 'createdAt' | 'sharedFolder'>,
  onEnds: (ends: StreamEnd[]) => void,
): AsyncGenerator<Part> {
  const tx = await db
    .startTransaction()
    .setIsolationLevel('repeatable read')
    .setAccessMode('read only')
    .execute();
  try {
    // The transaction sits idle while the backup waits for a slow disk.
    await sql`set local idle_in_transaction_session_timeout to 0`.execute(tx);
    const shape = { migrations: await appliedMigrations(tx), sequences: await readSequences(tx) };
    yield {
      kind: 'manifest',
      manifest: { ...about, id: randomUUID(), release: release.version, ...shape },
    };
    for (const table of await listTables(tx)) {
      for await (const rows of readRows(tx, table)) yield { kind: 'rows', table: table.name, rows };
    }
    onEnds(await knownEnds(tx));
  } finally {
    await tx.rollback().execute();
  }
}

/** The events between two heads of the log. A head is always the end of an append. */
async function* logParts(
  store: EventStore,
  after: Position,
  head: Position,
  onProgress?: OnProgress,
): AsyncGenerator<LogPart> {
  for (let position = after, count = 0; position < head; ) {
    await giveWay();
    const page = await store.readAll(position, EVENTS_AT_ONCE);
    if (page.position === position) throw new Error('The log ends before its own head.');
    const events = page.events
      .filter((event) => event.position <= head)
      .map(({ position: _, ...event }) => event);
    yield { kind: 'events', events };
    position = page.position;
    count += events.length;
    onProgress?.({ events: count, share: shareOf(position, head) });
  }
}

/**
 * Backs up a running installation. The log is read after the tables, so no row is ahead of it. A damaged log
 * is still backed up, but under another name if `path` holds a less damaged backup. Without `sharing`, the file is whole.
 */
export async function backUp(
  { db, store, documents, settings, clock }: Source,
  path: string,
  signal: AbortSignal,
  onProgress?: OnProgress,
  sharing?: Sharing,
): Promise<Contents & { path: string }> {
  const contents = { rows: 0, events: 0 };
  const damage = trackDamage();
  const ends = trackEnds();
  const holdings = trackDocuments();
  const room = { folder: dirname(path), reserveBytes: settings.diskReserveBytes };
  const shared = sharing && openSharedFolder(documents, sharing, room.reserveBytes);
  const copier = copyDocuments(documents, holdings, room, signal, shared);
  const form = sharing
    ? { format: SHARING_FORMAT, sharedFolder: basename(sharing.folder) }
    : { format: WHOLE_FORMAT };

  async function* tracked<Kind extends Part>(parts: AsyncIterable<Kind> | Kind[]): AsyncGenerator<Kind> {
    for await (const part of parts) {
      if (part.kind === 'rows') contents.rows += part.rows.length;
      if (part.kind === 'events') {
        contents.events += part.events.length;
        ends.see(part.events);
        holdings.see(part.events);
      }
      damage.see(part);
      yield part;
    }
  }

  async function* allParts(): AsyncGenerator<StoredPart> {
    yield* tracked(tableParts(db, { ...form, createdAt: clock() }, ends.expect));
    // Missing content may have been withdrawn since the log was read, so read the newer events too.
    for (let after = LOG_START, missedSome = true; missedSome; ) {
      const head = await store.head();
      const isFirst = after === LOG_START;
      const log = tracked(logParts(store, after, head, isFirst ? onProgress : undefined));
      yield* shared && isFirst ? shareLog(log, shared, signal) : log;
      missedSome = yield* copier.parts();
      after = head;
    }
    const unmet = ends.unmet();
    if (unmet.length > 0) yield* tracked([{ kind: 'ends', ends: unmet }]);
  }

  async function* entries(): AsyncGenerator<Entry> {
    // Record this now: only the views know who owned a removed contract, and views are not backed up.
    await checkEnds({ db, store });
    let number = 0;
    for await (const part of allParts()) yield toEntry(part, number++);
  }

  const damaged = (): string[] => [...damage.lines(), ...copier.outcome().damaged];
  const chooseName = async (): Promise<string> =>
    damaged().length > 0 ? nameForDamaged(path, damaged()) : path;
  const draft = sharing ? join(sharing.drafts, basename(path)) : path;
  const written = await writeArchive(draft, entries(), signal, chooseName).catch((error: unknown) => {
    const isFileError = error instanceof Error && 'syscall' in error && !isOutage(error);
    if (isFileError) throw new SetupError(`${path} cannot be written (${error.message}).`);
    return recordDamagedFiles(db, clock(), error);
  });
  if (damaged().length > 0) await recordVerification(db, { checked_at: clock(), faults: damaged().length });
  return { ...contents, documents: copier.outcome().documents, damaged: damaged(), path: written };
}

export function damageFound(damaged: readonly string[], advice: string): SetupError {
  const more =
    damaged.length > FAULTS_NAMED ? [`There are ${damaged.length - FAULTS_NAMED} more faults.`] : [];
  return new SetupError([...damaged.slice(0, FAULTS_NAMED), ...more, advice].join('\n'));
}
