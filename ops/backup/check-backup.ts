import type { Migration } from '#event-store/postgres/migration.ts';
import { SetupError } from '../setup-error.ts';
import { followDocuments, type Held, sha256Of } from '../verify/held-content.ts';
import type { Contents } from './back-up.ts';
import { followChains } from './chain-check.ts';
import { outcomeOf } from './documents.ts';
import { type Manifest, newerBackup, readBackup, readManifest } from './format.ts';

/** A file that is whole, and that this release can restore. */
export interface CheckedBackup extends Contents {
  path: string;
  manifest: Manifest;
  /** The content to restore, by its path: what the log holds and the file has unaltered. */
  sound: Map<string, Held>;
}

/** Reads the whole file, and checks its checksums and every hash chain and document. It needs no store. */
export async function checkBackup(path: string, migrations: readonly Migration[]): Promise<CheckedBackup> {
  const manifest = await readManifest(path);
  const known = new Set(migrations.map(({ name }) => name));
  if (manifest.migrations.some((name) => !known.has(name))) throw newerBackup(path);

  const checked = { path, manifest, rows: 0, events: 0 };
  const faultIn = followChains();
  const holdings = followDocuments();
  const hashes = new Map<string, string>();
  let fault: string | undefined;
  for await (const part of readBackup(path)) {
    if (part.kind === 'rows') checked.rows += part.rows.length;
    if (part.kind === 'events') {
      checked.events += part.events.length;
      fault ??= faultIn(part.events);
      holdings.see(part.events);
    }
    if (part.kind === 'content') hashes.set(part.path, await sha256Of(part.content));
  }
  // Only now, so that a file which a disk has damaged is not taken for one that somebody changed.
  if (fault) throw new SetupError(`${path} holds a log that was changed after it was written: ${fault}.`);
  const held = holdings.held();
  const sound = new Map([...held].filter(([name, { sha256 }]) => hashes.get(name) === sha256));
  const outcome = outcomeOf(held, (name) =>
    sound.has(name) ? 'sound' : hashes.has(name) ? 'altered' : 'missing',
  );
  return { ...checked, ...outcome, sound };
}
