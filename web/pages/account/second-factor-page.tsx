import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useDispatch } from 'react-redux';
import { useNavigate } from 'react-router-dom';
import type { OwnFactorRules } from '#command-api/brokerages/schemas.ts';
import { LeaveBrokerageDialog } from '#web/features/brokerages/own-membership.tsx';
import { useOwnFactorRulesQuery } from '#web/features/brokerages/second-factor-api.ts';
import { PasswordForm } from '#web/features/identity/account/password-form.tsx';
import { useFactorStatusQuery } from '#web/features/identity/account/sign-in-api.ts';
import { SecondFactorPanel } from '#web/features/identity/second-factor/second-factor-panel.tsx';
import { useHandover } from '#web/features/identity/sign-in/handover.ts';
import { LeaveTeamDialog } from '#web/features/teams/memberships-panel.tsx';
import { api } from '#web/shared/api/api.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { secondFactorSettled } from '#web/shared/session/session.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import classes from './account-page.module.css';

type Rule = OwnFactorRules['required_by'][number];

function Requirement({ rule: { brokerage_id, name, agent_email, can_leave } }: { rule: Rule }): ReactNode {
  const [leaving, setLeaving] = useState(false);
  const close = (): void => setLeaving(false);
  if (!can_leave)
    return (
      <Panel title={`Required by ${name}`}>
        <p>You have open files with this brokerage. To carry on, set up a second factor.</p>
      </Panel>
    );
  return (
    <Panel title={`Required by ${name}`}>
      <p>
        {agent_email
          ? `You are on the team of its agent ${agent_email}.`
          : 'You are a member of this brokerage.'}{' '}
        To carry on, set up a second factor, or leave.
      </p>
      <div>
        <Button variant="default" onClick={() => setLeaving(true)}>
          {agent_email ? 'Leave team' : 'Leave brokerage'}
        </Button>
      </div>
      {leaving &&
        (agent_email ? (
          <LeaveTeamDialog agent={agent_email} onLeft={close} onClose={close} />
        ) : (
          <LeaveBrokerageDialog brokerage={{ brokerage_id, name }} onClose={close} />
        ))}
    </Panel>
  );
}

function Continue(): ReactNode {
  const [dispatch, navigate] = [useDispatch(), useNavigate()];
  const { origin = '/' } = useHandover();
  function carryOn(): void {
    dispatch(secondFactorSettled());
    // The cache holds the refusals.
    dispatch(api.util.resetApiState());
    void navigate(origin, { replace: true });
  }
  return (
    <div>
      <Button onClick={carryOn}>Continue</Button>
    </div>
  );
}

/** Where someone is led who lacks a second factor that a brokerage requires. */
export function SecondFactorPage(): ReactNode {
  const { data: rules, error, refetch } = useOwnFactorRulesQuery();
  const isOff = useFactorStatusQuery().data?.isOn === false;
  return (
    <Page title="Protect Your Account" narrow>
      <div className={classes.sections}>
        {error && <LoadFailure message={failureOf(error).message} retry={refetch} />}
        {isOff &&
          rules?.map((rule) => <Requirement key={rule.brokerage_id + rule.agent_email} rule={rule} />)}
        <SecondFactorPanel next={<Continue />} />
        {isOff && Boolean(rules?.length) && (
          <Panel title="Password">
            <PasswordForm />
          </Panel>
        )}
        {isOff && rules?.length === 0 && (
          <Panel title="Not Required">
            <p>No brokerage requires a second factor of you. You can also set one up later, under Account.</p>
            <Continue />
          </Panel>
        )}
      </div>
    </Page>
  );
}
