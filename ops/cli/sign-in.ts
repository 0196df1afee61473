import { Command } from 'commander';
import type { Database } from '#projections/database.ts';
import { endAllKeys, secureAccount } from '#workers/api-keys/end-keys.ts';
import { findFactor } from '#workers/identity/factors.ts';
import { removeFactor } from '#workers/identity/remove-factor.ts';
import { endEverySession, endSessions } from '#workers/identity/revocation.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { findUser } from '#workers/identity/users.ts';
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
  if (!user) throw new SetupError(`Nobody has registered as ${email}.`);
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
      print(
        `Removed the second factor of ${user.email}, and logged out their devices. They will get an e-mail.`,
      );
    }),
  );

export const logOutCommand = new Command('log-out')
  .description("end one person's sessions and API keys, or everyone's")
  .argument('[email]', 'their address')
  .option('--everyone', 'end every session and every key')
  .action((email: string | undefined, { everyone = false }: { everyone?: boolean }) => {
    if (everyone === Boolean(email)) throw new SetupError('Give either an address or --everyone.');
    return withProduct(async (product) => {
      const db = builtInDatabase(product);
      const user = email && (await userAt(db, email));
      if (user) {
        await endSessions(db, user.email, {
          change: async (tx) => void (await secureAccount(tx, user.email, product.deps.clock(), null)),
        });
      } else {
        await endEverySession(db);
        await endAllKeys(db, 'account-secured');
      }
      print(`Logged out ${email ?? 'everyone'}.`);
    });
  });
