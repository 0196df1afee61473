import { Command, InvalidArgumentError } from 'commander';
import type { Instant } from '#domain/calendar/dates.ts';
import { instant } from '#domain/input/date.ts';
import { viewsAway } from '#projections/runner/checkpoint.ts';
import { rebuildViews } from '#projections/runner/rebuild.ts';
import { outdated } from '#projections/runner/upgrade/outdated.ts';
import { ViewsBehind } from '#workers/messages/remind.ts';
import { SetupError } from '../setup-error.ts';
import { counted, print, say } from './console.ts';
import { progressBar } from './progress-bar.ts';
import { withProduct } from './with-product.ts';

function parseInstant(text: string): Instant {
  const { data, error } = instant('It').safeParse(text);
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`);
  return data;
}

export const remindCommand = new Command('remind')
  .description('send the digests that are due and not yet sent that local day')
  .option('--now <instant>', 'act as at this instant, such as 2027-03-05T17:00:00Z', parseInstant)
  .action(({ now }: { now?: Instant }) =>
    withProduct(async (product) => {
      product.startProjector({ standBy: true });
      const { db, store, views } = product.deps.recovery;
      // After an upgrade, this waits for the worker that is rebuilding the views, or else does that itself.
      if ((await viewsAway(db)).length > 0)
        await rebuildViews({
          db,
          store,
          chooseViews: (locked) => outdated(locked, views),
          onProgress: progressBar('Building views'),
        });
      const { sent, failed, failures } = await product
        .remind(now ?? product.deps.clock())
        .catch((error: unknown) => {
          throw error instanceof ViewsBehind ? new SetupError(error.message) : error;
        });
      print(`Sent ${counted(sent, 'digest')}.`);
      for (const { to, error, willRetry } of failures)
        say(`${to}: ${error}${willRetry ? ' (still queued)' : ''}`);
      if (failed > 0) throw new SetupError(`${counted(failed, 'digest')} could not be delivered.`);
    }),
  );
