import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { DEMO_PASSWORD } from '../demo/office.ts';
import { sampleContract } from '../demo/sample-contract.ts';
import { LOGINS, seedDemo } from '../demo/seed.ts';
import { loadEnvironment } from '../settings/environment.ts';
import { readSettings } from '../settings/settings.ts';
import { runServer } from './run-server.ts';

const WELCOME = [
  `Everything in this demo is made up, and is gone when you stop it. The password is ${DEMO_PASSWORD} for all of:`,
  ...LOGINS.map(({ role, email }) => `  ${role.padEnd(26)}${email}`),
  '\nPress Ctrl-C to stop.',
];

export const demoCommand = new Command('demo')
  .description('serve a made-up office from a temporary folder')
  .action(async () => {
    // No other setting is read, so the demo can reach no real database, mail server or card processor.
    const { HOST, PORT, PUBLIC_URL, LOG_LEVEL = 'warn', WEBHOOK_PRIVATE_HOSTS } = loadEnvironment();
    const folder = await mkdtemp(join(tmpdir(), 'closing-countdown-demo-'));
    try {
      const settings = readSettings({
        HOST,
        PORT,
        PUBLIC_URL,
        LOG_LEVEL,
        WEBHOOK_PRIVATE_HOSTS,
        DATA_DIR: folder,
        BACKUPS: 'off',
      });
      await runServer({ settings, prepare: ({ deps }) => seedDemo(deps), sampleContract }, WELCOME);
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
