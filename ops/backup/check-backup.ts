import type { Migration } from '#event-store/postgres/migration.ts';
import { SetupError } from '../setup-error.ts';
import type { Contents } from './back-up.ts';
import { followChains } from './chain-check.ts';
import { type Manifest, newerBackup, readBackup, readManifest } from './format.ts';

/** A file that is whole, and that this release can restore. */
export interface CheckedBackup extends Contents {
  path: string;
  manifest: Manifest;
}

/** Reads the whole file, and checks its checksums and every hash chain. It needs no store. */
export async function checkBackup(path: string, migrations: readonly Migration[]): Promise<CheckedBackup> {
  const manifest = await readManifest(path);
  const known = new Set(migrations.map(({ name }) => name));
  if (manifest.migrations.some((name) => !known.has(name))) throw newerBackup(path);

  const checked = { path, manifest, rows: 0, events: 0 };
  const faultIn = followChains();
  let fault: string | undefined;
  for await (const part of readBackup(path)) {
    if (part.kind === 'rows') checked.rows += part.rows.length;
    if (part.kind === 'events') {
      checked.events += part.events.length;
      fault ??= faultIn(part.events);
    }
  }
  // Only now, so that a file which a disk has damaged is not taken for one that somebody changed.
  if (fault) throw new SetupError(`${path} holds a log that was changed after it was written: ${fault}.`);
  return checked;
}
