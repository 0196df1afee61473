import { basename, dirname, join } from 'node:path';
import type { Migration } from '#event-store/postgres/migration.ts';
import { damageOf, sha256Of } from '#workers/documents/damage.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { type ContentKey, pathOf } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { type Held, trackDocuments } from '../verify/held-content.ts';
import type { Contents } from './back-up.ts';
import { outcomeOf } from './documents.ts';
import { type Manifest, newerBackup, readBackup, readManifest } from './format.ts';
import { trackDamage } from './log-damage.ts';
import { explainFolder, folderBeside } from './shared-folder.ts';

const MISSING_NAMED = 10;

interface SharedCopies {
  folder: string;
  /** The paths of the documents that only this folder could give, by what was found there. */
  sound: Set<string>;
  altered: Set<string>;
  missing: Set<string>;
}

/** A backup whose checksums match, and that this release can restore. */
export interface CheckedBackup extends Contents {
  path: string;
  manifest: Manifest;
  /** The documents to restore, by path: those that the log refers to and that are intact. */
  sound: Map<string, Held>;
  /** For a daily backup. */
  shared: SharedCopies | undefined;
  /** The streams that an ordinary append might refuse. */
  brokenStreams: Set<string>;
}

async function checkCopies(folder: string, keys: readonly ContentKey[]): Promise<SharedCopies> {
  const copies: SharedCopies = { folder, sound: new Set(), altered: new Set(), missing: new Set() };
  const store = folderStore(folder);
  for (const key of keys) {
    const damage = await damageOf(store, key).catch((error) => explainFolder(folder, error));
    copies[damage ?? 'sound'].add(pathOf(key));
  }
  return copies;
}

/** Reads the whole file, verifies its checksums, and lists the damage that it holds. Needs no database. */
export async function inspectBackup(path: string, migrations: readonly Migration[]): Promise<CheckedBackup> {
  const manifest = await readManifest(path);
  const known = new Set(migrations.map(({ name }) => name));
  if (manifest.migrations.some((name) => !known.has(name))) throw newerBackup(path);

  const checked = { path, manifest, rows: 0, events: 0 };
  const damage = trackDamage();
  const holdings = trackDocuments();
  const hashes = new Map<string, string>();
  const listed = new Set<string>();
  for await (const part of readBackup(path)) {
    damage.see(part);
    if (part.kind === 'rows') checked.rows += part.rows.length;
    if (part.kind === 'events') {
      checked.events += part.events.length;
      holdings.see(part.events);
    }
    if (part.kind === 'shared') for (const key of part.keys) listed.add(pathOf(key));
    if (part.kind === 'content') hashes.set(part.path, await sha256Of(part.content));
  }
  const held = holdings.held();
  const wanted = [...holdings.worthKeeping()];
  const isInFile = (name: string, { sha256 }: Held): boolean => hashes.get(name) === sha256;
  const shared = manifest.sharedFolder
    ? await checkCopies(
        await folderBeside(path, manifest.sharedFolder),
        wanted.flatMap(([name, key]) => (listed.has(name) && !isInFile(name, key) ? key : [])),
      )
    : undefined;
  const sound = new Map(wanted.filter(([name, key]) => isInFile(name, key) || shared?.sound.has(name)));
  const outcome = outcomeOf(held, (name) =>
    sound.has(name) ? 'sound' : hashes.has(name) || shared?.altered.has(name) ? 'altered' : 'missing',
  );
  const damaged = [...damage.lines(), ...outcome.damaged];
  return {
    ...checked,
    documents: outcome.documents,
    damaged,
    sound,
    shared,
    brokenStreams: damage.brokenStreams,
  };
}

/** As `inspectBackup`, but refuses a daily backup that was parted from any of its documents. */
export async function checkBackup(path: string, migrations: readonly Migration[]): Promise<CheckedBackup> {
  const backup = await inspectBackup(path, migrations);
  if (!backup.shared?.missing.size) return backup;
  const { folder, missing } = backup.shared;
  const advice = `${path} is a daily backup, and these documents of it are missing or cannot be read. Nothing was changed.
Copy the whole folder ${basename(folder)} from BACKUP_DIR to ${dirname(folder)}, and run this again.
To restore without a document that is lost for good, put an empty file in its place.`;
  const named = [...missing].slice(0, MISSING_NAMED).map((name) => join(folder, name));
  const more = missing.size > named.length ? [`There are ${missing.size - named.length} more.`] : [];
  throw new SetupError([advice, ...named, ...more].join('\n'));
}
