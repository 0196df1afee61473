import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { appCodeForm, recoveryCodeForm } from '#domain/identity/forms.ts';
import type { Challenge } from '#web/shared/session/identity.ts';
import type { Tokens } from '#web/shared/session/tokens.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useIsBuiltIn } from './code-whereabouts.tsx';
import { SignInForm } from './sign-in-form.tsx';
import { SignInLinks } from './sign-in-layout.tsx';

export const LOST_PHONE =
  'If you lose your phone, ask whoever runs this server to remove your second factor.';

interface ChallengeFormProps {
  challenge: Challenge;
  onPassed(tokens: Tokens): void;
  /** Returns to the password: by the user's choice, or with the reason why the challenge is over. */
  onBack(reason?: string): void;
}

/** The second step of a login. */
export function ChallengeForm({ challenge, onPassed, onBack }: ChallengeFormProps): ReactNode {
  const isBuiltIn = useIsBuiltIn();
  const [recovering, setRecovering] = useState(false);
  return (
    <>
      <SignInForm
        key={String(recovering)}
        schema={recovering ? recoveryCodeForm : appCodeForm}
        button="Verify"
        submit={async ({ code }, identity) => {
          try {
            onPassed(await identity.answerChallenge(challenge, code));
          } catch (error) {
            if (!(error instanceof Error && error.name === 'NotAuthorizedException')) throw error;
            onBack(error.message);
          }
        }}
      >
        {(field) =>
          recovering ? (
            <TextInput
              label="Recovery Code"
              description="Each works once. If you have none, ask whoever runs this server to remove your second factor."
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              autoFocus
              {...field('code')}
            />
          ) : (
            <TextInput
              label="Authenticator Code"
              description={`The six digits that your app shows now. ${isBuiltIn ? '' : LOST_PHONE}`}
              inputMode="numeric"
              autoComplete="one-time-code"
              autoFocus
              {...field('code')}
            />
          )
        }
      </SignInForm>
      <SignInLinks>
        {isBuiltIn && (
          <QuietButton onClick={() => setRecovering(!recovering)}>
            {recovering ? 'Use the app instead' : 'Use a recovery code'}
          </QuietButton>
        )}
        <QuietButton onClick={() => onBack()}>Back</QuietButton>
      </SignInLinks>
    </>
  );
}
