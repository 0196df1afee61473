import { stat } from 'node:fs/promises';
import { Command } from 'commander';
import { LOG_START } from '#event-store/event-store.ts';
import { backUp, damageFound } from '../backup/back-up.ts';
import { readManifest } from '../backup/format.ts';
import { SetupError } from '../setup-error.ts';
import { counted, print } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { listenForStop } from './stop-signal.ts';
import { withProduct } from './with-product.ts';

const EMPTY_LOG =
  'The log is empty. If the office is in use, give this command the same DATA_DIR, DATABASE_URL and EVENTSTORE_URL as the server.';

/** Whether the file is an earlier backup. Throws for any other file, so that a typo cannot overwrite it. */
async function isEarlierBackup(path: string): Promise<boolean> {
  const found = await stat(path).catch(() => undefined);
  if (!found || (found.isFile() && found.size === 0)) return false;
  if (found.isFile() && (await readManifest(path).catch(() => false))) return true;
  throw new SetupError(`${path} exists and is not a backup. Give the name of a new file.`);
}

export const backupCommand = new Command('backup')
  .description('write everything to one file, while the server runs or not')
  .argument(
    '<file>',
    'a .tar.gz file; an earlier backup there is replaced once the new one is whole, and no more damaged',
  )
  .action(async (path: string) => {
    const replaces = await isEarlierBackup(path);
    const stop = listenForStop();
    await withProduct(async ({ deps }) => {
      // Without the server's settings, this command opens new, empty stores instead of the real ones.
      if (replaces && (await deps.store.head()) === LOG_START)
        throw new SetupError(`${path} was not replaced. ${EMPTY_LOG}`);
      const {
        rows,
        events,
        documents,
        damaged,
        path: written,
      } = await backUp(deps, path, stop, progressBar('Backing up'));
      if (damaged.length > 0) {
        const kept = written === path ? '' : `${path} was not replaced, since it may hold sound copies. `;
        throw damageFound(
          damaged,
          `${kept}${written} holds everything as it is now, and can be restored. Keep your earlier backups, and run: closing-countdown verify`,
        );
      }
      print(
        `Wrote ${counted(events, 'event')}, ${counted(rows, 'row')} and ${counted(documents, 'document')} to ${path}.`,
      );
      print('It holds password hashes and signing keys, and is not encrypted: keep it safe.');
      if (events === 0) print(`Warning: ${EMPTY_LOG}`);
    });
  });
