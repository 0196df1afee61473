import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readWholeLog } from '#event-store/testing/events.ts';
import { openStripeAccount } from '#workers/billing/testing/stripe-account.ts';
import { smtpReply, startSmtpServer } from '#workers/outbox/testing/smtp-server.ts';
import manifest from '../../../../package.json' with { type: 'json' };
import { backUp } from '../../../backup/back-up.ts';
import { ensureBuilt } from '../../../build/build.js';
import { PASSWORD, startProduct } from '../../../testing/product.ts';
import { temporaryFolder } from '../../../testing/temporary-folder.ts';
import { ask } from './answers.ts';
import { declaredEvents } from './declared-events.ts';
import { describeCommands, describeSettings } from './descriptions.ts';
import { migrationDigests, viewDigests } from './digests.ts';
import { fileOf } from './releases.ts';
import { MISTYPED, playStory, START } from './story.ts';

const { version } = manifest;

const json = (value) => `${JSON.stringify(value, null, 1)}\n`;

test(`make the folder of ${version}`, { timeout: 600_000 }, async () => {
  if (existsSync(fileOf(version, '')))
    throw new Error(
      `${fileOf(version, '')} exists. Raise the version, or if ${version} is not released, delete it.`,
    );
  await ensureBuilt();

  let now = START;
  const clock = () => now;
  const [smtp, stripe] = [await startSmtpServer(), await openStripeAccount({ clock })];
  onTestFinished(() => Promise.all([smtp.close(), stripe.stop()]));
  smtp.onRecipient = (address) => address === MISTYPED && Promise.reject(smtpReply(550, 'No such user'));
  const app = await startProduct({ env: { ...stripe.env, SMTP_URL: smtp.url }, clock, store: 'postgres' });
  onTestFinished(app.stop);

  const setClock = (instant) => {
    now = instant;
  };
  const { questions, exports } = await playStory({ app, stripe, setClock });
  const happened = (await readWholeLog(app.product.deps.store)).map(({ type }) => type);
  expect(
    declaredEvents().filter((type) => !happened.includes(type)),
    'events that story.ts must cause',
  ).toEqual([]);

  const backup = join(temporaryFolder(), 'backup.tar.gz');
  await backUp(app.product.deps, backup, new AbortController().signal);
  await app.product.deps.views.reach(await app.product.deps.store.head(), 10_000);
  const files = {
    'migrations.json': json(migrationDigests()),
    'views.json': json(await viewDigests(app.product.deps.pool)),
    ...exports,
    'backup.tar.gz': readFileSync(backup),
    'answers.json': json({ now, password: PASSWORD, answers: await ask(app, questions) }),
    'openapi.json': json((await app.anonymous.get('/openapi.json')).body),
    'commands.json': json(await describeCommands()),
    'settings.json': json(describeSettings()),
  };
  mkdirSync(fileOf(version, ''));
  for (const [name, content] of Object.entries(files)) writeFileSync(fileOf(version, name), content);
});
