import { Button, NativeSelect, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { MemberRole } from '#domain/brokerage/brokerage.ts';
import { EmailInput } from '#web/ui/email-input.tsx';
import { FieldRow, Form } from '#web/ui/form.tsx';
import { Notice } from '#web/ui/notice.tsx';
import { Panel } from '#web/ui/panel.tsx';
import classes from './brokerage.module.css';
import { BrokerPage, BrokersOnly } from './brokerage-gate.tsx';
import { CommandDialog } from './command-dialog.tsx';
import { Members, ROLE_NAMES } from './members.tsx';
import { NotOnFile, OwnMembership } from './own-membership.tsx';
import { useCommand } from './use-command.ts';

function Invite(): ReactNode {
  const [email, setEmail] = useState('');
  const [role, setRole] = useState<MemberRole>('agent');
  const [invited, setInvited] = useState<string>();
  const { give, busy, problem } = useCommand('POST /brokerage/invite');

  async function invite(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    setInvited(undefined);
    if (!(await give({ email, role }))) return;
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

function Rename({ current }: { current: string }): ReactNode {
  const [name, setName] = useState<string>();
  return (
    <>
      <Button variant="default" onClick={() => setName(current)}>
        Rename
      </Button>
      {name !== undefined && (
        <CommandDialog
          title="Rename the brokerage"
          effect="A contract that is already on file keeps the name under which it was filed."
          button="Save name"
          route="PATCH /brokerage"
          body={{ name }}
          onClose={() => setName(undefined)}
        >
          <TextInput
            label="Brokerage name"
            value={name}
            onChange={(event) => setName(event.currentTarget.value)}
          />
        </CommandDialog>
      )}
    </>
  );
}

export function MembersPage(): ReactNode {
  return (
    <BrokersOnly>
      {(brokerage) => (
        <BrokerPage brokerage={brokerage} tab="Members" actions={<Rename current={brokerage.name} />}>
          <div className={classes.columns}>
            <Members brokerage={brokerage} />
            <div>
              <Invite />
              <NotOnFile />
              <OwnMembership brokerage={brokerage} />
            </div>
          </div>
        </BrokerPage>
      )}
    </BrokersOnly>
  );
}
