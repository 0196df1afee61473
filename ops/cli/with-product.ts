import { once } from 'node:events';
import { systemClock } from '#event-store/clock.ts';
import { createLogger } from '../logger.ts';
import { loadEnvironment } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import { publicUrlOf } from '../wiring/port.ts';
import { openProduct, type Product } from '../wiring/product.ts';
import { lastServedAddress } from '../wiring/served-address.ts';
import { say } from './console.ts';
import { listenForStop } from './stop-signal.ts';

/** Runs one piece of work on the product's data, whether or not a server is running on it. */
export async function withProduct(work: (product: Product) => Promise<void>): Promise<void> {
  const settings = readSettings(loadEnvironment());
  const logger = createLogger(settings.logLevel);
  const stop = listenForStop();
  const product = await openProduct({
    settings,
    publicUrl: settings.publicUrl ?? (await lastServedAddress(settings.dataDir)) ?? publicUrlOf(settings),
    logger,
    clock: systemClock,
    say,
    // A scan of the log seldom returns to the same contract.
    cachedContracts: 500,
  });
  let finished = false;
  try {
    if (!stop.aborted)
      finished = await Promise.race([work(product).then(() => true), once(stop, 'abort').then(() => false)]);
  } finally {
    await product.close();
  }
  if (finished) return;
  say('Stopped before the work was done.');
  // The abandoned work may still hold timers or sockets.
  process.exit(130);
}
