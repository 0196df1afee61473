import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { inspect } from 'node:util';
import { Command, InvalidArgumentError, Option } from 'commander';
import { print, say } from '../cli/console.ts';
import { listenForStop } from '../cli/stop-signal.ts';
import { SetupError } from '../setup-error.ts';
import { report } from './report.ts';
import { type RunOptions, runChaos } from './run.ts';
import { runClockwork } from './site/clockwork.ts';

/** The clients' tokens last an hour. */
const MAX_FAULTS = 500;

const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };

const options = new Command('npm run chaos --')
  .description(
    'run the product under faults, on loopback and with stores of its own, and check the claims in docs/figures.md',
  )
  .option('--faults <count>', 'how many faults', wholeNumber(1, MAX_FAULTS), 200)
  .addOption(
    new Option('--brief', 'each kind of fault once, for a moment').default(false).conflicts('faults'),
  )
  .addOption(
    new Option('--seed <number>', 'chooses the faults and the commands')
      .argParser(wholeNumber(0, 2 ** 32))
      .default(randomInt(1_000_000), 'a random one'),
  )
  .option(
    '--event-store-command <command>',
    'keep the log in the EventStoreDB that `COMMAND PORT FOLDER` runs',
  )
  .option('--heap <megabytes>', "give the product Node's --max-old-space-size", wholeNumber(64, 65_536))
  .option('--no-tmpfs', 'keep the stores on the disk of the temporary folder, which is never filled')
  .option('--logs <folder>', "keep each process's log there")
  .addOption(new Option('--clockwork <began>').argParser(Number).hideHelp())
  .parse()
  .opts<RunOptions & { clockwork?: number }>();

async function run(): Promise<void> {
  const failed = new AbortController();
  // A mistake in the run itself, or a closed terminal, must not leave its processes behind either.
  process.on('uncaughtException', (error) => failed.abort(error));
  const interrupted = listenForStop();
  setMaxListeners(0);

  try {
    if (process.platform !== 'linux') throw new SetupError('The fault run needs Linux.');
    say(`Seed ${options.seed}`);
    const result = await runChaos(options, AbortSignal.any([interrupted, failed.signal]), say);
    print(report(result, options.seed));
    process.exitCode = result.breaches.length === 0 ? 0 : 1;
  } catch (error) {
    if (interrupted.aborted) say('Stopped before the check was done.');
    else say(error instanceof SetupError ? error.message : inspect(error));
    process.exitCode = interrupted.aborted ? 130 : 1;
  }
}

await (options.clockwork ? runClockwork(options.clockwork) : run());
