import { randomUUID } from 'node:crypto';
import { findCode } from '#workers/identity/codes.ts';
import { hashPassword } from '#workers/identity/passwords.ts';
import { type SignUpRow, withAddressLock } from '#workers/identity/tables.ts';
import { addSignUp, admitUser, findUser, signUpsOf } from '#workers/identity/users.ts';
import { checkLimits, consume } from '#workers/limits/limits.ts';
import type { User } from '../../http/api.ts';
import type { Call } from './call.ts';
import { checkCode, keepUsedCode, sendCode } from './codes.ts';
import { CognitoError } from './cognito-error.ts';
import { codeMailsFromNetwork, codeMailsTo } from './identity-limits.ts';

const addressTaken = (): CognitoError =>
  new CognitoError('UsernameExistsException', 'An account with the given email already exists.');

/** Returns the sign-up's id, which only this caller learns. */
export async function signUp(call: Call, user: Omit<User, 'asOf'>, password: string): Promise<string> {
  const { db, now, network } = call;
  if (await findUser(db, user.email)) {
    // This answer reveals that the address has an account, so it counts against the rate limit.
    await consume(db, [codeMailsFromNetwork(call)], now);
    throw addressTaken();
  }
  await checkLimits(db, [codeMailsFromNetwork(call), ...codeMailsTo(user.email)], now);
  const candidate = { ...user, id: randomUUID(), password_hash: await hashPassword(password), network };
  await sendCode(call, user.email, 'confirm', async (tx) => {
    if (await findUser(tx, user.email)) throw addressTaken();
    await addSignUp(tx, { ...candidate, created_at: new Date(now) });
    return true;
  });
  return candidate.id;
}

export function resendConfirmationCode(call: Call, email: string): Promise<void> {
  return sendCode(call, email, 'confirm', async (tx) => (await signUpsOf(tx, email)).length > 0);
}

/**
 * A code proves who reads the mailbox, not who chose the password. If a stranger signs up just after the
 * owner, the newest code must not confirm the stranger's password. So it confirms the caller's own sign-up.
 */
export function ownSignUp(signUps: SignUpRow[], network: string, id?: string): SignUpRow | undefined {
  if (id) return signUps.find((candidate) => candidate.id === id);
  if (signUps.length === 1) return signUps[0];
  return signUps.find((candidate) => candidate.network === network);
}

async function admitByCode(call: Call, email: string, code: string, signUpId?: string): Promise<void> {
  const useUpCode = await checkCode(call, email, 'confirm', code);
  await withAddressLock(call.db, email, async (tx) => {
    await useUpCode(tx);
    const own = ownSignUp(await signUpsOf(tx, email), call.network, signUpId);
    if (!own) {
      throw new CognitoError(
        'NotAuthorizedException',
        'We cannot tell which registration is yours. Please register again, and enter the new code on the same device.',
      );
    }
    await admitUser(tx, own);
    await keepUsedCode(call, tx, email, code);
  });
}

export async function confirmSignUp(
  call: Call,
  email: string,
  code: string,
  signUpId?: string,
): Promise<void> {
  try {
    await admitByCode(call, email, code, signUpId);
  } catch (error) {
    // Look for a used code only after a counted attempt, so that a guesser gets no extra tries.
    const isMismatch = error instanceof CognitoError && error.name === 'CodeMismatchException';
    if (!isMismatch || !(await findCode(call.db, { email, purpose: 'confirmed', code }))) throw error;
    throw new CognitoError('NotAuthorizedException', 'User cannot be confirmed. Current status is CONFIRMED');
  }
}
