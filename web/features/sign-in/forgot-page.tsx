import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router-dom';
import { forgotForm } from '#domain/sign-in/forms.ts';
import { useHandover } from './handover.ts';
import { SignInForm } from './sign-in-form.tsx';
import { SignInLayout, SignInLinks } from './sign-in-layout.tsx';

export function ForgotPage(): ReactNode {
  const navigate = useNavigate();
  const { origin } = useHandover();
  return (
    <SignInLayout title="Reset Password" lead="Tell us your e-mail address, and we will send you a code.">
      <SignInForm
        schema={forgotForm}
        button="Submit"
        submit={async ({ email }, identity) => {
          await identity.requestReset(email);
          await navigate('/reset-password', { state: { origin, email } });
        }}
      >
        {(field) => <TextInput label="Email" type="email" autoComplete="username" {...field('email')} />}
      </SignInForm>
      <SignInLinks>
        <Link to="/login" state={{ origin }}>
          Back to login
        </Link>
      </SignInLinks>
    </SignInLayout>
  );
}
