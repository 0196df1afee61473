import pLimit from 'p-limit';
import { isPassword } from '#workers/identity/passwords.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { requireRoom, spend } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { wrongGuessesFromNetwork, wrongPasswordsFor } from './identity-limits.ts';
import { Refusal } from './refusal.ts';

// Hashing shares Node's four threads with file reads. Limiting concurrency leaves some free, and makes a
// burst of guesses hit its rate limit before most of them are hashed.
const limitConcurrency = pLimit(2);

export const wrongPassword = (): Refusal =>
  new Refusal('NotAuthorizedException', 'Incorrect username or password.');

/** Returns `holder` if the password is theirs, and throws otherwise. Only wrong passwords are counted. */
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
    // Parallel guesses may have hit the limit meanwhile. The right guess must then fail like the others.
    await requireRoom(call.db, limits, call.now);
    return holder;
  });
}
