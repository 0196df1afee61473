import type { Migration } from '#event-store/postgres/migration.ts';
import { sha256Of } from '#workers/documents/damage.ts';
import { type Held, trackDocuments } from '../verify/held-content.ts';
import type { Contents } from './back-up.ts';
import { outcomeOf } from './documents.ts';
import { type Manifest, newerBackup, readBackup, readManifest } from './format.ts';
import { trackDamage } from './log-damage.ts';

/** A backup whose checksums match, and that this release can restore. */
export interface CheckedBackup extends Contents {
  path: string;
  manifest: Manifest;
  /** The documents to restore, by path: those that the log refers to and that are intact in the file. */
  sound: Map<string, Held>;
  /** The streams that an ordinary append might refuse. */
  brokenStreams: Set<string>;
}

/** Reads the whole file, verifies its checksums, and lists the damage that it holds. Needs no database. */
export async function checkBackup(path: string, migrations: readonly Migration[]): Promise<CheckedBackup> {
  const manifest = await readManifest(path);
  const known = new Set(migrations.map(({ name }) => name));
  if (manifest.migrations.some((name) => !known.has(name))) throw newerBackup(path);

  const checked = { path, manifest, rows: 0, events: 0 };
  const damage = trackDamage();
  const holdings = trackDocuments();
  const hashes = new Map<string, string>();
  for await (const part of readBackup(path)) {
    damage.see(part);
    if (part.kind === 'rows') checked.rows += part.rows.length;
    if (part.kind === 'events') {
      checked.events += part.events.length;
      holdings.see(part.events);
    }
    if (part.kind === 'content') hashes.set(part.path, await sha256Of(part.content));
  }
  const held = holdings.held();
  const sound = new Map(
    [...holdings.worthKeeping()].filter(([name, { sha256 }]) => hashes.get(name) === sha256),
  );
  const outcome = outcomeOf(held, (name) =>
    sound.has(name) ? 'sound' : hashes.has(name) ? 'altered' : 'missing',
  );
  const damaged = [...damage.lines(), ...outcome.damaged];
  return { ...checked, documents: outcome.documents, damaged, sound, brokenStreams: damage.brokenStreams };
}
