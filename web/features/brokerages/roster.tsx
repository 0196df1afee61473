import { Button, NativeSelect } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { MemberRole } from '#domain/teams/roster.ts';
import { EmailInput } from '#web/shared/ui/email-input.tsx';
import { FieldRow, Form } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import type { Brokerage } from './api.ts';
import classes from './brokerage.module.css';
import { Members, ROLE_NAMES } from './members.tsx';
import { NotOnFile, OwnMembership } from './own-membership.tsx';
import { SecondFactorRule } from './second-factor-rule.tsx';
import { useCommand } from './use-command.ts';

function Invite(): ReactNode {
  const [email, setEmail] = useState('');
  const [role, setRole] = useState<MemberRole>('agent');
  const [invited, setInvited] = useState<string>();
  const { dispatch, busy, problem } = useCommand('POST /brokerage/invite');

  async function invite(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setInvited(undefined);
    if (!(await dispatch({ email, role }))) return;
    setInvited(email);
    setEmail('');
  }

  return (
    <Panel title="Invite Someone">
      <Form onSubmit={invite}>
        <FieldRow>
          <EmailInput
            label="Email"
            placeholder="name@example.com"
            value={email}
            onChange={(event) => setEmail(event.currentTarget.value)}
          />
          <NativeSelect
            label="Role"
            data={Object.entries(ROLE_NAMES).map(([value, label]) => ({ value, label }))}
            value={role}
            onChange={(event) => setRole(event.currentTarget.value as MemberRole)}
          />
        </FieldRow>
        {problem && <Notice kind="error">{problem}</Notice>}
        {invited && <Notice kind="success">{invited} is invited.</Notice>}
        <div className={classes.buttons}>
          <Button type="submit" loading={busy}>
            Send invitation
          </Button>
          <p className={classes.remark}>You see nothing of theirs until they accept.</p>
        </div>
      </Form>
    </Panel>
  );
}

/** `children` are further panels, beside the members. */
export function Roster({ brokerage, children }: { brokerage: Brokerage; children: ReactNode }): ReactNode {
  return (
    <div className={classes.columns}>
      <Members brokerage={brokerage} />
      <div>
        <Invite />
        <NotOnFile />
        <SecondFactorRule />
        {children}
        <OwnMembership brokerage={brokerage} />
      </div>
    </div>
  );
}
