import { randomInt, randomUUID } from 'node:crypto';
import type { Database } from '#projections/database.ts';
import { CODE_MAIL_KINDS } from '#workers/identity/code-letters.ts';
import { deleteCode, findCode, storeCode } from '#workers/identity/codes.ts';
import { type CodePurpose, withAddressLock } from '#workers/identity/tables.ts';
import { checkLimits, consume, LimitReached, resetLimit } from '#workers/limits/limits.ts';
import { queueMail } from '#workers/outbox/outbox.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import {
  CODE_LIFETIME_MS,
  codeMailsFromNetwork,
  codeMailsTo,
  triesOfCode,
  wrongGuessesFromNetwork,
} from './identity-limits.ts';

/**
 * Mails a new code, replacing the last, if `prepare` returns true. `prepare` runs in the same transaction.
 * The client cannot tell whether a code was sent.
 */
export async function sendCode(
  call: Call,
  email: string,
  purpose: CodePurpose,
  prepare: (tx: Database) => Promise<boolean>,
): Promise<void> {
  await withAddressLock(call.db, email, async (tx) => {
    const due = await prepare(tx);
    await consume(tx, [codeMailsFromNetwork(call), ...codeMailsTo(email)], call.now);
    await resetLimit(tx, triesOfCode(email, purpose));
    if (!due) return;
    // No leading zero, which a client that reads the code as a number would lose.
    const code = String(randomInt(100_000, 1_000_000));
    const expiresAt = new Date(Date.parse(call.now) + CODE_LIFETIME_MS[purpose]);
    await storeCode(tx, { email, purpose, code }, expiresAt);
    await queueMail(tx, {
      key: `code:${randomUUID()}`,
      kind: CODE_MAIL_KINDS[purpose],
      to: email,
      details: { code },
      expiresAt: expiresAt.toISOString(),
    });
  });
}

const wrongCode = (): CognitoError =>
  new CognitoError(
    'CodeMismatchException',
    'That code is not right. Please use the one in the newest e-mail.',
  );

/**
 * Throws unless the code is right. Returns a function that consumes it, to run in the same transaction as the
 * action it authorizes. The attempt is counted before the check, so parallel guesses get no extra tries.
 */
export async function checkCode(
  call: Call,
  email: string,
  purpose: CodePurpose,
  code: string,
): Promise<(tx: Database) => Promise<void>> {
  const { db, now } = call;
  await checkLimits(db, [wrongGuessesFromNetwork(call)], now);
  await consume(db, [triesOfCode(email, purpose)], now).catch((error: unknown) => {
    if (!(error instanceof LimitReached)) throw error;
    throw new CognitoError(
      'TooManyFailedAttemptsException',
      'Too many wrong codes. Please ask for a new one.',
    );
  });
  const stored = await findCode(db, { email, purpose, code });
  if (!stored) {
    await consume(db, [wrongGuessesFromNetwork(call)], now);
    throw wrongCode();
  }
  if (stored.expires_at <= new Date(now)) {
    throw new CognitoError('ExpiredCodeException', 'That code has expired. Please ask for a new one.');
  }
  return async (tx) => {
    if (!(await deleteCode(tx, { email, purpose, code }))) throw wrongCode();
  };
}

/** Keeps a used confirmation code for a day, so that only its holder can be told "already confirmed". */
export async function keepUsedCode({ now }: Call, tx: Database, email: string, code: string): Promise<void> {
  const expires_at = new Date(Date.parse(now) + CODE_LIFETIME_MS.confirm);
  await storeCode(tx, { email, purpose: 'confirmed', code }, expires_at);
}
