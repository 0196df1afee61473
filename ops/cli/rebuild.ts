import { Argument, Command } from 'commander';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { VIEWS } from '../wiring/schema.ts';
import { print, saySetAside } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { withProduct } from './with-product.ts';

export const rebuildCommand = new Command('rebuild')
  .description('rebuild the views from the log, while reads and writes go on; it sends no mail')
  .addArgument(new Argument('[view]', 'only this view').choices(VIEWS.map(({ name }) => name)))
  .action((only: string | undefined) =>
    withProduct(async ({ parts: { db, store } }) => {
      const rebuilt = await rebuildViews({
        db,
        store,
        chooseViews: async () => VIEWS.filter(({ name }) => only === undefined || name === only),
        onProgress: progressBar('Rebuilding'),
        onSetAside: saySetAside,
      });
      print(`Rebuilt ${rebuilt.join(', ')}.`);
    }),
  );
