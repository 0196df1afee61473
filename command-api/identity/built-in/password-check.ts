import pLimit from 'p-limit';
import { isPassword } from '#workers/identity/passwords.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { requireRoom, spend } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { wrongGuessesFromNetwork, wrongPasswordsFor } from './identity-limits.ts';
import { Refusal } from './refusal.ts';

// Hashing shares Node's four threads with file reads. Taking turns leaves some free, and lets a burst of guesses
// reach its limit before the rest of it is hashed.
const limitConcurrency = pLimit(2);

export const wrongPassword = (): Refusal =>
  new Refusal('NotAuthorizedException', 'Incorrect username or password.');

/** Gives `holder` back if the password is theirs, and throws otherwise. Only a wrong password is counted. */
export function checkPassword(
  call: Call,
  email: string,
  password: string,
  holder: UserRow | undefined,
): Promise<UserRow> {
  const limits = [...wrongPasswordsFor(email, call), wrongGuessesFromNetwork(call)];
  return limitConcurrency(async () => {
    await requireRoom(call.db, limits, call.now);
    if (!(await isPassword(password, holder?.password_hash)) || !holder) {
      await spend(call.db, limits, call.now);
      throw wrongPassword();
    }
    // Guesses sent together may have reached the limit meanwhile, and then the right one must look like the rest.
    await requireRoom(call.db, limits, call.now);
    return holder;
  });
}
