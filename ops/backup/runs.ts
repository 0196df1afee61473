// A run is a stretch of the log in the shared folder: gzipped lines of JSON, under the hash of those bytes.
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { constants, gunzip, gzip } from 'node:zlib';
import { DAMAGE_WORDS, type Damage } from '#workers/documents/damage.ts';
import { folderStore } from '#workers/documents/folder-store.ts';
import { type ContentKey, pathOf } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { explainFolder } from './shared-folder.ts';

/** Runs are filed as documents are, under an id that no contract has. */
const NO_CONTRACT = '00000000-0000-0000-0000-000000000000';

const hashOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

export class LostRun extends SetupError {
  constructor(folder: string, key: ContentKey, damage: Damage) {
    super(`This daily backup keeps part of its log in ${join(folder, pathOf(key))}, which ${DAMAGE_WORDS[damage]}.
Copy the whole folder ${basename(folder)} from BACKUP_DIR to ${dirname(folder)}, and run this again.
If that does not help, take the file from another copy of the folder, or use another backup.`);
  }
}

export async function packRun(lines: string): Promise<{ key: ContentKey; bytes: Buffer }> {
  const bytes = await promisify(gzip)(lines, { level: constants.Z_BEST_SPEED });
  return { key: { contractId: NO_CONTRACT, sha256: hashOf(bytes) }, bytes };
}

/** Gives a run's lines, and only if it has its hash. */
export async function readRun(folder: string, key: ContentKey): Promise<string> {
  const stored = await folderStore(folder)
    .open(key)
    .catch((error) => explainFolder(folder, error));
  if (!stored) throw new LostRun(folder, key, 'missing');
  const bytes = await buffer(stored.body);
  if (hashOf(bytes) !== key.sha256) throw new LostRun(folder, key, 'altered');
  return (await promisify(gunzip)(bytes)).toString();
}
