import { Command, Option } from 'commander';
import { loadEnvironment } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import type { ProcessRole } from '../wiring/server.ts';
import { runServer } from './run-server.ts';

export const serveCommand = new Command('serve')
  .description('serve the API and the web app, and run the projectors and the mailer')
  .addOption(new Option('--only <role>', 'run only the API or only the worker').choices(['api', 'worker']))
  .action(async ({ only }: { only?: ProcessRole }) => {
    const settings = readSettings(loadEnvironment());
    await runServer({ settings, only }, [`The data folder is ${settings.dataDir}. Press Ctrl-C to stop.`]);
  });
