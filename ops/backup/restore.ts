import { sql } from 'kysely';
import { type EventStore, LOG_START } from '#event-store/event-store.ts';
import type { Migration } from '#event-store/postgres/migration.ts';
import type { Database } from '#projections/database.ts';
import { forgetViews } from '#projections/runner/prepare-views.ts';
import type { OnProgress } from '#projections/runner/progress.ts';
import { recordDisputedEnds } from '#projections/runner/stream-ends/disputed-ends.ts';
import { endAllKeys } from '#workers/api-keys/end-keys.ts';
import { APPOINTMENT, withholdRestoredNotices } from '#workers/daily-work/appointment-letter.ts';
import { endAllFeeds } from '#workers/daily-work/feed-tokens.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { type Incoming, receive } from '#workers/documents/incoming.ts';
import type { DocumentStore } from '#workers/documents/store.ts';
import { noteRestore } from '#workers/messages/drafts/last-restore.ts';
import { endRestoredLinks } from '#workers/people/link-tokens.ts';
import { settleRestoredWebhooks } from '#workers/webhooks/restore.ts';
import { SetupError } from '../setup-error.ts';
import { explainStorage } from '../verify/held-content.ts';
import type { CheckedBackup } from './check-backup.ts';
import { readBackup } from './format.ts';
import { appendInOrder } from './restore-log.ts';
import { restoreTables } from './restore-tables.ts';
import { copyIntact } from './shared-folder.ts';
import { type Attempt, findUnfinished, markFinished, markUnfinished } from './unfinished-restore.ts';

interface Target {
  db: Database;
  store: EventStore;
  documents: DocumentStore;
  incoming: Incoming;
  migrations: readonly Migration[];
}

/** Merely starting a server creates a signing key and a few counters, so those do not count as data. */
async function requireEmpty({ db, store }: Target, attempt: Attempt): Promise<void> {
  const earlier = await findUnfinished(db);
  if (earlier?.backup === attempt.backup && earlier.log === attempt.log) return;
  const { rows } = await sql<{ events: boolean; people: boolean }>`select
    exists (select from events) or exists (select from view_checkpoint where position <> ${LOG_START}) as events,
    exists (select from identity_users) or exists (select from identity_sign_ups) as people`.execute(db);
  const hasEvents = rows[0]?.events || (await store.head()) !== LOG_START;
  if (!hasEvents && (earlier || !rows[0]?.people)) return;
  const holding = earlier ? 'part of another restore, which did not finish' : 'data';
  throw new SetupError(
    `A restore needs empty stores, and these hold ${holding}. Nothing was changed. Set DATA_DIR to a new folder, and DATABASE_URL and EVENTSTORE_URL, if you use them, to empty stores.`,
  );
}

/** Since the backup was made, its sessions may have ended, its codes been used and its mail been sent. */
async function endPendingWork(tx: Database): Promise<void> {
  await sql`delete from identity_sessions; delete from identity_codes; delete from held_notices`.execute(tx);
  await sql`delete from identity_challenges`.execute(tx);
  await sql`update set_aside_streams set reactions_owed_from = null`.execute(tx);
  // The workers that held these are gone.
  await sql`update link_checks set leased_until = null`.execute(tx);
  // The keys stay, so that none of this mail is queued again.
  await sql`update mail_outbox
    set outcome = 'dropped', finished = true, details = null, error = null, attempted_at = null
    where outcome is null and kind <> ${APPOINTMENT}`.execute(tx);
  await withholdRestoredNotices(tx);
  await noteRestore(tx);
}

async function restoreShared(
  { documents, incoming }: Target,
  { shared, sound }: CheckedBackup,
  signal: AbortSignal,
): Promise<void> {
  if (!shared) return;
  const copies = folderStore(shared.folder);
  for (const [path, held] of sound) {
    signal.throwIfAborted();
    if (
      shared.sound.has(path) &&
      !(await copyIntact(copies, documents, incoming, held).catch(explainStorage))
    )
      throw new SetupError(`${path} in ${shared.folder} changed while it was being restored.`);
  }
}

interface RestoreOptions {
  /** The backup is the latest state, as in a move, so its links, feeds and keys can stay valid. */
  moving?: boolean;
  onProgress?: OnProgress;
}

/**
 * Fills empty stores from a backup, or resumes an interrupted restore of the same backup. `prepareViews`
 * builds the views later. Returns the names of the tables skipped as not belonging to this product.
 */
export async function restore(
  target: Target,
  backup: CheckedBackup,
  signal: AbortSignal,
  { moving = false, onProgress }: RestoreOptions = {},
): Promise<string[]> {
  const { db, store } = target;
  const attempt = { backup: backup.manifest.id, log: await store.identity() };
  await requireEmpty(target, attempt);

  const unknownTables = await db.transaction().execute(async (tx) => {
    await markUnfinished(tx, attempt);
    const leftOut = await restoreTables(tx, backup, target.migrations);
    await endPendingWork(tx);
    if (!moving) {
      await endRestoredLinks(tx);
      await endAllFeeds(tx);
      await endAllKeys(tx, 'restore');
    }
    return leftOut;
  });

  let events = 0;
  for await (const part of readBackup(backup.path)) {
    signal.throwIfAborted();
    if (part.kind === 'manifest' && part.manifest.id !== attempt.backup) {
      throw new SetupError(`${backup.path} was replaced while it was being restored.`);
    }
    const held =
      part.kind === 'content' && !backup.shared?.sound.has(part.path) && backup.sound.get(part.path);
    if (held)
      await receive(target.incoming, part.content, (file) =>
        target.documents.put(held.contractId, file),
      ).catch(explainStorage);
    if (part.kind === 'ends') await recordDisputedEnds(db, part.ends);
    if (part.kind !== 'events') continue;
    await appendInOrder(store, part.events, {
      together: attempt.log.startsWith('postgres:'),
      brokenStreams: backup.brokenStreams,
    });
    events += part.events.length;
    onProgress?.({ events, share: events / backup.events });
  }
  await restoreShared(target, backup, signal);

  const head = await store.head();
  await db.transaction().execute(async (tx) => {
    await settleRestoredWebhooks(tx, head, moving);
    await forgetViews(tx);
    await markFinished(tx);
  });
  return unknownTables;
}
