import { Command } from 'commander';
import { prepareViews } from '#projections/runner/prepare-views.ts';
import { damageFound } from '../backup/back-up.ts';
import { checkBackup } from '../backup/check-backup.ts';
import { restore } from '../backup/restore.ts';
import { restorerName } from '../database/presence.ts';
import { createLogger } from '../logger.ts';
import { loadEnvironment } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import { SetupError } from '../setup-error.ts';
import { incomingOf, openDocumentStore } from '../wiring/document-store.ts';
import { MIGRATIONS, VIEWS } from '../wiring/schema.ts';
import { connectStores } from '../wiring/stores.ts';
import { counted, print, say, saySetAside } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { listenForStop } from './stop-signal.ts';

const LINKS_KEPT =
  'Client links, calendar feeds, API keys and webhooks work as they did when the backup was made.';

const LINKS_ENDED = `Every API key has ended, and every webhook is paused.
Every client link and calendar feed has ended. Once the server starts, it mails a new link to those who
had one on an open contract, as of the backup. To keep them all, restore into other empty stores with --moving.`;

const warning = (madeAt: string, moving: boolean): string => `
${moving ? LINKS_KEPT : LINKS_ENDED}
Everyone must sign in again, and mail that was waiting will not be sent.
Warning: all that was done after ${madeAt} is undone. People who were removed from a team or a
contract since then, or said "This is not me", have their access back, and old passwords work.
Documents that were withdrawn or made private since then are back too.
To put that right before any mail goes out, first start the server, with these same settings, as: serve --only api`;

export const restoreCommand = new Command('restore')
  .description('fill empty stores from a backup, with no server running')
  .argument('<file>', 'made by `backup`, on either store and by this or any earlier release')
  .option(
    '--moving',
    'keep client links, calendar feeds, API keys and webhooks, since the server was stopped before the backup',
  )
  .action(async (path: string, { moving = false }: { moving?: boolean }) => {
    const settings = readSettings(loadEnvironment());
    say(`Checking ${path}`);
    const backup = await checkBackup(path, MIGRATIONS);

    const stop = listenForStop();
    const stores = await connectStores(settings, createLogger(settings.logLevel), say, restorerName());
    try {
      const target = {
        ...stores,
        documents: await openDocumentStore(settings),
        incoming: incomingOf(settings),
        migrations: MIGRATIONS,
      };
      const leftOut = await restore(target, backup, stop, { moving, onProgress: progressBar('Restoring') });
      for (const table of leftOut) say(`Left out the table ${table}, which is not Closing Countdown's.`);
      await prepareViews(stores.db, stores.store, VIEWS, progressBar('Building views'), saySetAside);
    } catch (error) {
      throw stop.aborted ? new SetupError('Stopped before the end. Run the same command to go on.') : error;
    } finally {
      await stores.close();
    }
    print(
      `Restored ${counted(backup.events, 'event')}, ${counted(backup.rows, 'row')} and ${counted(backup.documents, 'document')}.`,
    );
    if (backup.damaged.length > 0) {
      const advice =
        'Damaged streams were restored as they are, and damaged documents were left out. Run: closing-countdown verify';
      print(`Warning: the backup holds damage.\n${damageFound(backup.damaged, advice).message}`);
    }
    print(warning(backup.manifest.createdAt, moving));
  });
