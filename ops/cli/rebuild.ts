import { Argument, Command } from 'commander';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { recoverStream, repairedStreams } from '#projections/runner/set-aside/recover.ts';
import { unlessAway } from '#projections/runner/upgrade/away.ts';
import { VIEWS } from '../wiring/schema.ts';
import { print, saySetAside } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { withProduct } from './with-product.ts';

export const rebuildCommand = new Command('rebuild')
  .description('rebuild the views from the log, while reads and writes go on; it sends no mail')
  .addArgument(new Argument('[view]', 'only this view').choices(VIEWS.map(({ name }) => name)))
  .action((only: string | undefined) =>
    withProduct(async ({ deps: { db, store, recovery } }) => {
      const repaired = new Map(
        (only ? [] : ((await unlessAway(repairedStreams(recovery))) ?? [])).map((each) => [
          each.stream,
          each,
        ]),
      );
      const rebuilt = await rebuildViews({
        db,
        store,
        chooseViews: async () => VIEWS.filter(({ name }) => only === undefined || name === only),
        onProgress: progressBar('Rebuilding'),
        onSetAside(stream, reason): void {
          repaired.delete(stream);
          saySetAside(stream, reason);
        },
      });
      // Reactions queue mail, so a stream with pending reactions is left for the worker to recover.
      for (const { stream, reactions_owed_from } of repaired.values())
        if (reactions_owed_from === null) await recoverStream(recovery, stream);
      print(`Rebuilt ${rebuilt.join(', ')}.`);
    }),
  );
