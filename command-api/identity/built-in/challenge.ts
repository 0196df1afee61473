import type { Database } from '#projections/database.ts';
import { deleteChallenge, isChallengeOpen } from '#workers/identity/challenges.ts';
import { findFactor, saveFactor } from '#workers/identity/factors.ts';
import { spendRecoveryCode } from '#workers/identity/recovery-codes.ts';
import { type UserRow, withAddressLock } from '#workers/identity/tables.ts';
import { findUser } from '#workers/identity/users.ts';
import { checkLimits, consume, hasRoom } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { wrongAppCodesFor, wrongRecoveryCodesFor } from './identity-limits.ts';
import { notify } from './notify.ts';
import { startSession } from './sessions.ts';
import type { Tokens } from './tokens.ts';
import { isAppCode, stepOf } from './totp.ts';

/** Spends the code, or returns the refusal. */
type Attempt = (call: Call, tx: Database, user: UserRow, code: string) => Promise<CognitoError | undefined>;

const tryAppCode: Attempt = async ({ now }, tx, user, code) => {
  const factor = await findFactor(tx, user.id);
  const step = factor?.secret ? stepOf(code, factor.secret, now) : null;
  if (!factor || step === null)
    return new CognitoError(
      'CodeMismatchException',
      'That code is not right. Enter the one that your app shows now.',
    );
  if (step <= factor.last_step)
    return new CognitoError('ExpiredCodeException', 'That code was already used. Wait for the next one.');
  await saveFactor(tx, user.id, { last_step: step });
  return undefined;
};

const tryRecoveryCode: Attempt = async (call, tx, user, code) => {
  if (!(await spendRecoveryCode(tx, user.id, code)))
    return new CognitoError('CodeMismatchException', 'That code is not right, or was already used.');
  await notify(call, tx, user.email, 'recovery-code-used');
  return undefined;
};

/** Finishes a sign-in with the app's code or a recovery code. The lock makes parallel tries take turns. */
export async function answerChallenge(
  call: Call,
  email: string,
  token: string,
  code: string,
): Promise<Tokens> {
  const { db, now } = call;
  const [attempt, limits] = isAppCode(code)
    ? [tryAppCode, wrongAppCodesFor(email)]
    : [tryRecoveryCode, wrongRecoveryCodesFor(email)];
  const outcome = await withAddressLock(db, email, async (tx) => {
    const user = await findUser(tx, email);
    if (!user || !(await isChallengeOpen(tx, user.id, token, now)))
      throw new CognitoError(
        'NotAuthorizedException',
        'This login has expired. Please enter your password again.',
      );
    await checkLimits(tx, limits, now);
    const refusal = await attempt(call, tx, user, code);
    if (!refusal) {
      await deleteChallenge(tx, token);
      return startSession(call, tx, user);
    }
    await consume(tx, limits, now);
    if (!(await hasRoom(tx, limits, now)))
      await notify(call, tx, email, 'wrong-codes', `${user.id}:${now.slice(0, 10)}`);
    // Returned, since throwing would roll back the count.
    return refusal;
  });
  if (outcome instanceof CognitoError) throw outcome;
  return outcome;
}
