import { PasswordInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { changePasswordForm } from '#domain/identity/forms.ts';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { SignInForm } from '../sign-in/sign-in-form.tsx';
import { useFreshSession } from './fresh-session.ts';

export function PasswordForm(): ReactNode {
  const { email } = useLoggedIn();
  const freshSession = useFreshSession();
  return (
    <SignInForm
      schema={changePasswordForm}
      button="Change Password"
      success="Your password is changed"
      emptyAfter
      submit={async ({ currentPassword, password }, identity) =>
        identity.changePassword((await freshSession()).accessToken, currentPassword, password)
      }
    >
      {(field) => (
        <>
          {/* Tells a password manager whose password this is. */}
          <input type="email" autoComplete="username" value={email} readOnly hidden />
          <PasswordInput
            label="Current Password"
            autoComplete="current-password"
            {...field('currentPassword')}
          />
          <PasswordInput
            label="New Password"
            description="Minimum 8 characters, 1 number, 1 uppercase letter and 1 lowercase letter"
            autoComplete="new-password"
            {...field('password')}
          />
          <PasswordInput label="Confirm Password" autoComplete="new-password" {...field('confirmPassword')} />
          <p>A new password also ends your API keys, and pauses your webhooks.</p>
        </>
      )}
    </SignInForm>
  );
}
