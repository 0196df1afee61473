import type { ReactNode } from 'react';
import { ProgramsLinkPanel } from '#web/features/api-keys/programs-link-panel.tsx';
import { DailySealPanel } from '#web/features/audit/seals/daily-seal-panel.tsx';
import { useAffiliationQuery } from '#web/features/brokerages/api.ts';
import { useOwnFactorRulesQuery } from '#web/features/brokerages/second-factor-api.ts';
import { useAccountQuery, useReminderSettingsQuery } from '#web/features/identity/account/api.ts';
import { DevicesPanel } from '#web/features/identity/account/devices-panel.tsx';
import { PasswordForm } from '#web/features/identity/account/password-form.tsx';
import { ProfileForm } from '#web/features/identity/account/profile-form.tsx';
import { RemindersForm } from '#web/features/identity/account/reminders-form.tsx';
import { SecondFactorPanel } from '#web/features/identity/second-factor/second-factor-panel.tsx';
import { SignaturePanel } from '#web/features/messages/signature/signature-panel.tsx';
import { AgentLetterheadPanel } from '#web/features/people/letterhead/letterhead-panels.tsx';
import { MembershipsPanel } from '#web/features/teams/memberships-panel.tsx';
import { TakeoutPanel } from '#web/features/transfer/takeout/takeout-panel.tsx';
import { failureOf } from '#web/shared/api/failure.ts';
import { useLoggedIn, worksOnContracts } from '#web/shared/session/session.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import classes from './account-page.module.css';

/** A member's contracts are in the brokerage's seal. */
function OwnSeal(): ReactNode {
  const { data } = useAffiliationQuery();
  return data?.brokerage === null && <DailySealPanel />;
}

function Sections(): ReactNode {
  const session = useLoggedIn();
  const account = useAccountQuery();
  const reminders = useReminderSettingsQuery();
  const { data: factorRules } = useOwnFactorRulesQuery();
  if (!account.data || !reminders.data) {
    const failed = [account, reminders].filter(({ isError }) => isError);
    if (!failed[0]) return <Loading />;
    return (
      <LoadFailure
        message={failureOf(failed[0].error).message}
        retry={() => failed.map(({ refetch }) => refetch())}
      />
    );
  }
  return (
    <div className={classes.sections}>
      <Panel title="Your Details" aside="For your card as agent or coordinator">
        <ProfileForm account={account.data} reload={account.refetch} />
      </Panel>
      {session.role === 'Agent' && <AgentLetterheadPanel />}
      {worksOnContracts(session) && <SignaturePanel />}
      <Panel title="Reminders">
        <RemindersForm settings={reminders.data} />
      </Panel>
      <MembershipsPanel />
      <Panel title="Password">
        <PasswordForm />
      </Panel>
      <SecondFactorPanel requiredBy={factorRules?.[0]?.name} />
      <DevicesPanel />
      <ProgramsLinkPanel />
      {session.role === 'Agent' && <OwnSeal />}
      <TakeoutPanel />
    </div>
  );
}

export function AccountPage(): ReactNode {
  const { email } = useLoggedIn();
  return (
    <Page
      title="Account"
      lead={
        <p className={classes.lead}>Your contracts belong to {email}, so that address cannot be changed.</p>
      }
      narrow
    >
      <Sections />
    </Page>
  );
}
