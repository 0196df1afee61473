import { PasswordInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useDispatch } from 'react-redux';
import { passwordForm } from '#domain/identity/forms.ts';
import type { Challenge } from '#web/shared/session/identity.ts';
import { loggedInAgain, useLoggedIn } from '#web/shared/session/session.ts';
import type { Tokens } from '#web/shared/session/tokens.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { ChallengeForm } from '../sign-in/challenge-form.tsx';
import { SignInForm, useIdentity } from '../sign-in/sign-in-form.tsx';

/** Swaps the session for a new one, after the password and any second factor. */
export function LogInAgain({ onDone }: { onDone(): void }): ReactNode {
  const [dispatch, identity] = [useDispatch(), useIdentity()];
  const { email, refreshToken } = useLoggedIn();
  const [challenge, setChallenge] = useState<Challenge>();
  const [lapse, setLapse] = useState<string>();

  async function swap(tokens: Tokens): Promise<void> {
    dispatch(loggedInAgain(tokens));
    // If this fails, the old session is still listed under Devices.
    await (await identity()).logOut(refreshToken).catch(() => {});
    onDone();
  }

  function back(reason?: string): void {
    setChallenge(undefined);
    setLapse(reason);
  }

  if (challenge) return <ChallengeForm challenge={challenge} onPassed={swap} onBack={back} />;
  return (
    <SignInForm
      schema={passwordForm}
      button="Continue"
      submit={async ({ password }, provider) => {
        setLapse(undefined);
        const outcome = await provider.logIn(email, password);
        if ('idToken' in outcome) await swap(outcome);
        else setChallenge(outcome);
      }}
    >
      {(field) => (
        <>
          {lapse && <Notice kind="error">{lapse}</Notice>}
          <input type="email" autoComplete="username" value={email} readOnly hidden />
          <PasswordInput
            label="Your Password"
            description="First, confirm that it is you."
            autoComplete="current-password"
            autoFocus
            {...field('password')}
          />
        </>
      )}
    </SignInForm>
  );
}
