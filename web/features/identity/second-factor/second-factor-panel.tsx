import { Button, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { appCodeForm } from '#domain/identity/forms.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { count } from '#web/shared/contract/wording.ts';
import type { FactorStatus } from '#web/shared/session/identity.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useFactorStatusQuery } from '../account/sign-in-api.ts';
import { LOST_PHONE } from '../sign-in/challenge-form.tsx';
import { SignInForm } from '../sign-in/sign-in-form.tsx';
import { AppKey } from './app-key.tsx';
import { LogInAgain } from './log-in-again.tsx';
import { RecoveryCodes } from './recovery-codes.tsx';
import classes from './second-factor.module.css';
import { type FactorChange, useFactorChange } from './use-factor-change.ts';

const FEW_CODES = 2;

const QUESTIONS = {
  makeCodes: {
    title: 'Make new recovery codes?',
    button: 'Make new codes',
    effect: 'The codes that you have now will stop working.',
  },
  switchOff: {
    title: 'Switch off your second factor?',
    button: 'Switch off',
    effect: 'Your password alone will open your account.',
  },
};

interface SecondFactorPanelProps {
  /** The name of a brokerage that requires it. */
  requiredBy?: string | undefined;
  /** Shown once the factor is on and no step is left. */
  next?: ReactNode;
}

function FactorOn({
  status,
  change,
  requiredBy,
}: {
  status: FactorStatus;
  change: FactorChange;
  requiredBy: string | undefined;
}): ReactNode {
  const [asking, setAsking] = useState<keyof typeof QUESTIONS>();
  const left = status.recoveryCodesLeft;
  return (
    <>
      <p>
        Logging in takes your password and a code from your authenticator app.{' '}
        {left === undefined
          ? `There are no recovery codes here. ${LOST_PHONE}`
          : `You have ${count(left, 'recovery code')} left.`}
        {requiredBy && ` ${requiredBy} requires a second factor, so it cannot be switched off.`}
      </p>
      {left !== undefined && left <= FEW_CODES && (
        <Notice kind="warning">Make new recovery codes, so that a lost phone cannot lock you out.</Notice>
      )}
      <div className={classes.buttons}>
        <Button variant="default" disabled={change.busy} onClick={change.setUp}>
          Replace app
        </Button>
        {left !== undefined && (
          <Button variant="default" disabled={change.busy} onClick={() => setAsking('makeCodes')}>
            New recovery codes
          </Button>
        )}
        {!requiredBy && (
          <Button variant="default" disabled={change.busy} onClick={() => setAsking('switchOff')}>
            Switch off
          </Button>
        )}
      </div>
      {asking && (
        <FormDialog
          title={QUESTIONS[asking].title}
          button={QUESTIONS[asking].button}
          danger={asking === 'switchOff'}
          busy={false}
          problem={undefined}
          onClose={() => setAsking(undefined)}
          onSubmit={() => {
            setAsking(undefined);
            change[asking]();
          }}
        >
          <p>{QUESTIONS[asking].effect}</p>
        </FormDialog>
      )}
    </>
  );
}

export function SecondFactorPanel({ requiredBy, next }: SecondFactorPanelProps): ReactNode {
  const { data: status, error, refetch } = useFactorStatusQuery();
  const change = useFactorChange();
  const { step } = change;

  function atRest(): ReactNode {
    if (error) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
    if (!status) return <Loading />;
    if (status.isOn) return next ?? <FactorOn status={status} change={change} requiredBy={requiredBy} />;
    return (
      <>
        <p>
          With a code from an authenticator app on your phone, a stolen password cannot open your account.
        </p>
        <div>
          <Button loading={change.busy} onClick={change.setUp}>
            Set up authenticator app
          </Button>
        </div>
      </>
    );
  }

  return (
    <Panel
      title="Second Factor"
      aside={status && <Badge tone={status.isOn ? 'green' : 'grey'}>{status.isOn ? 'On' : 'Off'}</Badge>}
    >
      {step.name === 'at-rest' && step.done && <Notice kind="success">{step.done}</Notice>}
      {step.name === 'at-rest' && atRest()}
      {step.name === 'log-in-again' && <LogInAgain onDone={step.resume} />}
      {step.name === 'scan' && (
        <>
          <AppKey secret={step.secret} />
          <SignInForm
            schema={appCodeForm}
            button="Switch on"
            submit={({ code }) => change.verify(step.secret, code)}
          >
            {(field) => (
              <TextInput
                label="Authenticator Code"
                description="The six digits that the app then shows"
                inputMode="numeric"
                autoComplete="one-time-code"
                {...field('code')}
              />
            )}
          </SignInForm>
        </>
      )}
      {step.name === 'save-codes' && (
        <RecoveryCodes codes={step.codes} onSaved={() => change.rest(step.done)} />
      )}
      {(step.name === 'scan' || step.name === 'log-in-again') && (
        <div>
          <QuietButton onClick={() => change.rest()}>Cancel</QuietButton>
        </div>
      )}
      {change.problem && <Notice kind="error">{change.problem}</Notice>}
    </Panel>
  );
}
