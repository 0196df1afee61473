import { Command } from 'commander';
import { sql } from 'kysely';
import { wrongAppCodesFor } from '#command-api/identity/built-in/identity-limits.ts';
import type { Database } from '#projections/database.ts';
import { endAllKeys } from '#workers/api-keys/end-keys.ts';
import { endAllFeeds } from '#workers/daily-work/feed-tokens.ts';
import { findFactor } from '#workers/identity/factors.ts';
import { removeFactor } from '#workers/identity/remove-factor.ts';
import { endEverySession, endSessions } from '#workers/identity/revocation.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { findUser } from '#workers/identity/users.ts';
import { resetLimit } from '#workers/limits/limits.ts';
import { pauseWebhooks } from '#workers/webhooks/pauses.ts';
import { SetupError } from '../setup-error.ts';
import type { Product } from '../wiring/product.ts';
import { print } from './console.ts';
import { withProduct } from './with-product.ts';

function builtInDatabase({ deps }: Product): Database {
  if (deps.identity.withSecondFactor) return deps.db;
  throw new SetupError('This server signs people in through Cognito. Do this in the user pool.');
}

async function userAt(db: Database, email: string): Promise<UserRow> {
  const user = await findUser(db, email.trim().toLowerCase());
  if (!user)
    throw new SetupError(`Nobody has registered as ${email}. Are DATA_DIR and DATABASE_URL the server's?`);
  return user;
}

export const removeFactorCommand = new Command('remove-second-factor')
  .description('let someone who lost their phone and recovery codes log in with their password')
  .argument('<email>', 'their address')
  .action((email: string) =>
    withProduct(async (product) => {
      const db = builtInDatabase(product);
      const user = await userAt(db, email);
      if (!(await findFactor(db, user.id))?.enabled)
        throw new SetupError(`${user.email} has no second factor.`);
      await removeFactor(db, user, product.deps.clock());
      for (const limit of wrongAppCodesFor(user.email)) await resetLimit(db, limit);
      print(
        `Removed the second factor of ${user.email}, and logged out their devices. They will get an e-mail.`,
      );
    }),
  );

export const logOutCommand = new Command('log-out')
  .description("end one person's sessions, API keys and calendar address, and pause their webhooks")
  .argument('[email]', 'their address')
  .option('--everyone', 'do this for everyone')
  .action((email: string | undefined, { everyone = false }: { everyone?: boolean }) => {
    if (everyone === Boolean(email)) throw new SetupError('Give either an address or --everyone.');
    return withProduct(async (product) => {
      const db = builtInDatabase(product);
      const user = email && (await userAt(db, email));
      if (user) {
        await endSessions(db, user.email, {
          change: async (tx) =>
            void (await product.deps.secureAccount(tx, user.email, { everywhere: true, by: null })),
        });
      } else {
        await endEverySession(db);
        await endAllKeys(db, 'account-secured');
        await endAllFeeds(db);
        await pauseWebhooks(db, sql`true`, 'signed-out');
      }
      print(`Logged out ${email ?? 'everyone'}.`);
    });
  });
