import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { LoadFailure, Loading } from '#web/ui/states.tsx';
import { failureOf } from '../server/failure.ts';
import { useLoggedIn } from '../session/session.ts';
import { TakeoutPanel } from '../takeout/takeout-panel.tsx';
import { MembershipsPanel } from '../teams/memberships-panel.tsx';
import classes from './account.module.css';
import { useAccountQuery, useReminderSettingsQuery } from './api.ts';
import { DevicesPanel } from './devices-panel.tsx';
import { PasswordForm } from './password-form.tsx';
import { ProfileForm } from './profile-form.tsx';
import { RemindersForm } from './reminders-form.tsx';

function Sections(): ReactNode {
  const account = useAccountQuery();
  const reminders = useReminderSettingsQuery();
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
      <Panel title="Reminders">
        <RemindersForm settings={reminders.data} />
      </Panel>
      <MembershipsPanel />
      <Panel title="Password">
        <PasswordForm />
      </Panel>
      <DevicesPanel />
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
