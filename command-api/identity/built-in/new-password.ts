import { randomUUID } from 'node:crypto';
import type { Database } from '#projections/database.ts';
import { hashPassword } from '#workers/identity/passwords.ts';
import { endSessions } from '#workers/identity/revocation.ts';
import type { Session } from '#workers/identity/sessions.ts';
import { admitUser, findUser, setPassword, signUpsOf } from '#workers/identity/users.ts';
import { resetLimit } from '#workers/limits/limits.ts';
import type { Call } from './call.ts';
import { checkCode, sendCode } from './codes.ts';
import { wrongPasswordsFor } from './identity-limits.ts';
import { notify } from './notify.ts';
import { checkPassword, wrongPassword } from './password-check.ts';

export function forgotPassword(call: Call, email: string): Promise<void> {
  return sendCode(call, email, 'reset', async (tx) => {
    const [user, signUps] = [await findUser(tx, email), await signUpsOf(tx, email)];
    return user !== undefined || signUps.length > 0;
  });
}

/** The code proves ownership of the address, so this also confirms a user who never confirmed. */
export async function resetPassword(
  call: Call,
  email: string,
  code: string,
  password: string,
  signUpId?: string,
): Promise<void> {
  const useUpCode = await checkCode(call, email, 'reset', code);
  const password_hash = await hashPassword(password);
  await endSessions(call.db, email, {
    async change(tx: Database): Promise<void> {
      await useUpCode(tx);
      await call.secureAccount(tx, email);
      if (await findUser(tx, email)) {
        await notify(call, tx, email, 'new-password');
        return setPassword(tx, email, password_hash);
      }
      // Use only the sign-up that the caller names, or a stranger's phone number could reach the account.
      const own = (await signUpsOf(tx, email)).find(({ id }) => id === signUpId);
      await admitUser(tx, {
        id: randomUUID(),
        email,
        password_hash,
        name: own?.name ?? null,
        phone: own?.phone ?? null,
      });
    },
  });
  for (const limit of wrongPasswordsFor(email, call)) await resetLimit(call.db, limit);
}

/** Ends every other session. The caller's session stays valid, as with Cognito. */
export async function changePassword(
  call: Call,
  session: Session,
  previous: string,
  next: string,
): Promise<void> {
  const { email } = session;
  await checkPassword(call, email, previous, session);
  const password_hash = await hashPassword(next);
  await endSessions(call.db, email, {
    except: session.sessionId,
    async change(tx: Database): Promise<void> {
      if ((await findUser(tx, email))?.password_hash !== session.password_hash) throw wrongPassword();
      await setPassword(tx, email, password_hash);
      await call.secureAccount(tx, email);
      await notify(call, tx, email, 'new-password');
    },
  });
}
