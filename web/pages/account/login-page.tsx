import { NativeSelect, PasswordInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { Link, Navigate } from 'react-router-dom';
import { loginForm } from '#domain/identity/forms.ts';
import { ROLES } from '#domain/identity/roles.ts';
import { useAffiliationQuery } from '#web/features/brokerages/api.ts';
import { ChallengeForm } from '#web/features/identity/sign-in/challenge-form.tsx';
import { confirmPath, useHandover } from '#web/features/identity/sign-in/handover.ts';
import { lastRole, rememberRole } from '#web/features/identity/sign-in/last-role.ts';
import { SignInForm } from '#web/features/identity/sign-in/sign-in-form.tsx';
import { SignInLayout, SignInLinks } from '#web/features/identity/sign-in/sign-in-layout.tsx';
import type { Challenge } from '#web/shared/session/identity.ts';
import {
  loggedIn,
  type Session,
  selectInterrupted,
  selectSessionError,
  useSession,
} from '#web/shared/session/session.ts';
import type { Tokens } from '#web/shared/session/tokens.ts';
import { EmailInput } from '#web/shared/ui/email-input.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Loading } from '#web/shared/ui/states.tsx';

const CARRY_ON =
  'Log in again to carry on where you were. This tab keeps what you typed until you close or reload it.';

/** A broker starts at the brokerage, and everyone else at their open contracts. */
function GoHome({ session }: { session: Session }): ReactNode {
  const skip = session.role !== 'Agent';
  const { currentData, isError } = useAffiliationQuery(undefined, { skip });
  if (!skip && !currentData && !isError) return <Loading />;
  return <Navigate to={currentData?.brokerage?.role === 'broker' ? '/brokerage' : '/'} replace />;
}

type Who = Pick<Session, 'email' | 'role'>;

export function LoginPage(): ReactNode {
  const dispatch = useDispatch();
  const session = useSession();
  const sessionError = useSelector(selectSessionError);
  const interrupted = useSelector(selectInterrupted);
  const { origin, email = interrupted?.email, notice } = useHandover();
  const [unconfirmed, setUnconfirmed] = useState<string>();
  const [typedEmail, setTypedEmail] = useState(email);
  const [attempt, setAttempt] = useState<{ who: Who; challenge?: Challenge; lapse?: string }>();
  if (session) return origin ? <Navigate to={origin} replace /> : <GoHome session={session} />;

  function enter(who: Who, tokens: Tokens): void {
    dispatch(loggedIn({ ...who, ...tokens }));
    rememberRole(who.role);
  }

  if (attempt?.challenge) {
    const { who, challenge } = attempt;
    return (
      <SignInLayout title="Login" lead={`One more step for ${who.email}.`}>
        <ChallengeForm
          challenge={challenge}
          onPassed={(tokens) => enter(who, tokens)}
          onBack={(lapse) => setAttempt({ who, lapse })}
        />
      </SignInLayout>
    );
  }

  const problem = attempt?.lapse ?? sessionError;
  return (
    <SignInLayout title="Login" lead={interrupted ? CARRY_ON : 'See where every closing stands.'}>
      {notice && !attempt ? (
        <Notice kind="success">{notice}</Notice>
      ) : (
        problem && <Notice kind="error">{problem}</Notice>
      )}
      <SignInForm
        schema={loginForm}
        defaults={attempt?.who ?? { email, role: interrupted?.role ?? lastRole() }}
        button="Login"
        submit={async ({ role, email, password }, identity) => {
          try {
            const outcome = await identity.logIn(email, password);
            if ('idToken' in outcome) enter({ email, role }, outcome);
            else setAttempt({ who: { email, role }, challenge: outcome });
          } catch (error) {
            setUnconfirmed(
              error instanceof Error && error.name === 'UserNotConfirmedException' ? email : undefined,
            );
            throw error;
          }
        }}
      >
        {(field) => (
          <>
            <NativeSelect
              label="Role"
              data={[{ value: '', label: 'Select your role' }, ...ROLES]}
              {...field('role')}
            />
            <EmailInput
              label="Email"
              autoComplete="username"
              onInput={(event) => setTypedEmail(event.currentTarget.value)}
              {...field('email')}
            />
            <PasswordInput label="Password" autoComplete="current-password" {...field('password')} />
          </>
        )}
      </SignInForm>
      <SignInLinks>
        {unconfirmed && (
          <Link to={confirmPath(unconfirmed)} state={{ origin }}>
            Enter your confirmation code
          </Link>
        )}
        <Link to="/signup" state={{ origin }}>
          Register a new user?
        </Link>
        <Link to="/forgot-password" state={{ origin, email: typedEmail }}>
          Forgot Password
        </Link>
      </SignInLinks>
    </SignInLayout>
  );
}
