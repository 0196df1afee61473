// Setting up, replacing and switching off an authenticator app.
import type { Database } from '#projections/database.ts';
import { deleteFactor, findFactor, saveFactor } from '#workers/identity/factors.ts';
import { recoveryCodesLeft, replaceRecoveryCodes } from '#workers/identity/recovery-codes.ts';
import { endSessions } from '#workers/identity/revocation.ts';
import { findSession, type Session } from '#workers/identity/sessions.ts';
import { type FactorRow, withAddressLock } from '#workers/identity/tables.ts';
import { consume } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { CognitoError } from './cognito-error.ts';
import { factorChangesBy } from './identity-limits.ts';
import { notify } from './notify.ts';
import { sessionEnded } from './sessions.ts';
import { newSecret, stepOf } from './totp.ts';

export const SOFTWARE_TOKEN_MFA = 'SOFTWARE_TOKEN_MFA';

/** Call it under the address's lock. A session that was ended while it waited for the lock changes nothing. */
async function factorToChange(tx: Database, session: Session): Promise<FactorRow | undefined> {
  if (!(await findSession(tx, 'id', session.sessionId))) throw sessionEnded();
  return findFactor(tx, session.id);
}

/** Returns a new key. The factor that is in use, if any, works until the new one is verified. */
export async function associateApp({ db, now }: Call, session: Session): Promise<string> {
  const pending_secret = newSecret();
  await withAddressLock(db, session.email, async (tx) => {
    await factorToChange(tx, session);
    await consume(tx, [factorChangesBy(session.email)], now);
    await saveFactor(tx, session.id, { pending_secret });
  });
  return pending_secret;
}

/** Makes the new key the user's. If that replaces a factor that is on, the other sessions end. */
export async function verifyApp(call: Call, session: Session, code: string): Promise<void> {
  const { db, now } = call;
  const { id, email, sessionId } = session;
  await consume(db, [factorChangesBy(email)], now);
  await endSessions(db, email, {
    except: sessionId,
    async change(tx: Database): Promise<'keep' | undefined> {
      const factor = await factorToChange(tx, session);
      if (!factor?.pending_secret)
        throw new CognitoError(
          'SoftwareTokenMFANotFoundException',
          'No set-up is under way. Please start again.',
        );
      const last_step = stepOf(code, factor.pending_secret, now);
      if (last_step === null)
        throw new CognitoError(
          'EnableSoftwareTokenMFAException',
          'That code is not right. Enter the one that your app shows now. If you have begun a set-up elsewhere since, start again.',
        );
      await saveFactor(tx, id, { secret: factor.pending_secret, pending_secret: null, last_step });
      if (!factor.enabled) return 'keep';
      await notify(call, tx, email, 'factor-replaced');
      return undefined;
    },
  });
}

/** Ends the other sessions, which began without the factor. */
export function switchOn(call: Call, session: Session): Promise<void> {
  return endSessions(call.db, session.email, {
    except: session.sessionId,
    async change(tx: Database): Promise<'keep' | undefined> {
      const factor = await factorToChange(tx, session);
      if (!factor?.secret)
        throw new CognitoError(
          'InvalidParameterException',
          'Verify an authenticator app before switching it on.',
        );
      if (factor.enabled) return 'keep';
      await saveFactor(tx, session.id, { enabled: true });
      await notify(call, tx, session.email, 'factor-on');
      return undefined;
    },
  });
}

/** The key and the recovery codes are deleted, so switching on again takes a new set-up. */
export async function switchOff(call: Call, session: Session): Promise<void> {
  const brokerage = await call.factorRequiredBy(session.email);
  if (brokerage)
    throw new CognitoError(
      'InvalidParameterException',
      `${brokerage} requires a second factor, so it cannot be switched off.`,
    );
  await withAddressLock(call.db, session.email, async (tx) => {
    if (!(await factorToChange(tx, session))?.enabled) return;
    await deleteFactor(tx, session.id);
    await notify(call, tx, session.email, 'factor-off');
  });
}

export function makeRecoveryCodes(call: Call, session: Session): Promise<string[]> {
  const { id, email } = session;
  return withAddressLock(call.db, email, async (tx) => {
    if (!(await factorToChange(tx, session))?.enabled)
      throw new CognitoError('SoftwareTokenMFANotFoundException', 'Switch on the second factor first.');
    await consume(tx, [factorChangesBy(email)], call.now);
    if ((await recoveryCodesLeft(tx, id)) > 0) await notify(call, tx, email, 'recovery-codes-replaced');
    return replaceRecoveryCodes(tx, id);
  });
}

/** The factor's part of `GetUser`. As in Cognito, it is absent while the factor is off. */
export async function describeFactor({ db }: Call, { id }: Session): Promise<object> {
  if (!(await findFactor(db, id))?.enabled) return {};
  return {
    UserMFASettingList: [SOFTWARE_TOKEN_MFA],
    PreferredMfaSetting: SOFTWARE_TOKEN_MFA,
    RecoveryCodesLeft: await recoveryCodesLeft(db, id),
  };
}
