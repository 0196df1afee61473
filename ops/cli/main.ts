import { Command } from 'commander';
import { StoreUnavailable } from '#event-store/event-store.ts';
import { DAMAGED_FILES, hasDamagedFiles, isOutage } from '#event-store/postgres/outage.ts';
import manifest from '../../package.json' with { type: 'json' };
import { SetupError } from '../setup-error.ts';
import { backupCommand } from './backup.ts';
import { say } from './console.ts';
import { demoCommand } from './demo.ts';
import { rebuildCommand } from './rebuild.ts';
import { remindCommand } from './remind.ts';
import { restoreCommand } from './restore.ts';
import { serveCommand } from './serve.ts';
import { logOutCommand, removeFactorCommand } from './sign-in.ts';
import { verifyCommand } from './verify.ts';

const program = new Command('closing-countdown').description(manifest.description).version(manifest.version);
for (const command of [
  serveCommand,
  remindCommand,
  rebuildCommand,
  verifyCommand,
  backupCommand,
  restoreCommand,
  removeFactorCommand,
  logOutCommand,
  demoCommand,
])
  program.addCommand(command);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof SetupError || error instanceof StoreUnavailable) say(error.message);
  else if (hasDamagedFiles(error)) say(`${DAMAGED_FILES} Postgres said: ${error.message}.`);
  else if (isOutage(error)) say('The database stopped answering. Check that it is running, and try again.');
  // Anything else is a bug, and a bug report needs its stack.
  else throw error;
  process.exitCode = 1;
}
