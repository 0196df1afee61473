import pLimit from 'p-limit';
import { isPassword } from '#workers/identity/passwords.ts';
import type { UserRow } from '#workers/identity/tables.ts';
import { checkLimits, consume } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { wrongGuessesFromNetwork, wrongPasswordsFor } from './identity-limits.ts';

// Hashing shares Node's four threads with file reads. Limiting concurrency leaves some free, and makes a
// burst of guesses hit its rate limit before most of them are hashed.
const limitConcurrency = pLimit(2);

export const wrongPassword = (): CognitoError =>
  new CognitoError('NotAuthorizedException', 'Incorrect username or password.');

/** Returns `holder` if the password is theirs, and throws otherwise. Only wrong passwords are counted. */
export function checkPassword(
  call: Call,
  email: string,
  password: string,
  holder: UserRow | undefined,
): Promise<UserRow> {
  const limits = [...wrongPasswordsFor(email, call), wrongGuessesFromNetwork(call)];
  return limitConcurrency(async () => {
    await checkLimits(call.db, limits, call.now);
    if (!(await isPassword(password, holder?.password_hash)) || !holder) {
      await consume(call.db, limits, call.now);
      throw wrongPassword();
    }
    // Parallel guesses may have hit the limit meanwhile. The right guess must then fail like the others.
    await checkLimits(call.db, limits, call.now);
    return holder;
  });
}
