import { stat } from 'node:fs/promises';
import { Command } from 'commander';
import { alteredLog, backUp } from '../backup/back-up.ts';
import { readManifest } from '../backup/format.ts';
import { SetupError } from '../setup-error.ts';
import { counted, print } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { listenForStop } from './stop-signal.ts';
import { withProduct } from './with-product.ts';

/** A slip of the hand must not cost some other file. */
async function requireReplaceable(path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found) return;
  if (found.isFile() && (found.size === 0 || (await readManifest(path).catch(() => false)))) return;
  throw new SetupError(`${path} exists and is not a backup. Give the name of a new file.`);
}

export const backupCommand = new Command('backup')
  .description('write everything to one file, while the server runs or not')
  .argument('<file>', 'a .tar.gz file; an earlier backup there is replaced once the new one is whole')
  .action(async (path: string) => {
    await requireReplaceable(path);
    const stop = listenForStop();
    await withProduct(async ({ parts }) => {
      const { rows, events, fault } = await backUp(parts, path, stop, progressBar('Backing up'));
      if (fault) throw alteredLog(fault, path);
      print(`Wrote ${counted(events, 'event')} and ${counted(rows, 'row')} to ${path}.`);
      print('It holds password hashes and signing keys, and is not encrypted: keep it safe.');
    });
  });
