import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { MemberRole } from '#domain/teams/roster.ts';
import { count } from '#web/shared/contract/wording.ts';
import { UnsentInvitation } from '#web/shared/mail/unsent-invitation.tsx';
import { useLoggedIn } from '#web/shared/session/session.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import type { Brokerage } from './api.ts';
import classes from './brokerage.module.css';
import { CommandDialog } from './command-dialog.tsx';
import { FactorBadge } from './second-factor-rule.tsx';

export const ROLE_NAMES: Record<MemberRole, string> = { agent: 'Agent', broker: 'Broker' };

interface Person {
  email: string;
  name?: string | null;
  role: MemberRole;
  invited?: boolean;
}

function Management({ brokerage, person }: { brokerage: Brokerage; person: Person }): ReactNode {
  const { email, invited } = person;
  const isSelf = email === useLoggedIn().email;
  const [asking, setAsking] = useState<'role' | 'removal'>();
  const close = (): void => setAsking(undefined);
  const role = person.role === 'agent' ? 'broker' : 'agent';
  const isOnlyBroker = isSelf && brokerage.members.filter((member) => member.role === 'broker').length === 1;
  const removal = invited ? 'Withdraw' : 'Remove';
  return (
    <div className={classes.buttons}>
      {!invited && !isOnlyBroker && (
        <Button
          variant="default"
          size="xs"
          aria-label={`Make ${role}: ${email}`}
          onClick={() => setAsking('role')}
        >
          Make {role}
        </Button>
      )}
      {!isSelf && (
        <Button
          variant="default"
          size="xs"
          aria-label={`${removal}: ${email}`}
          onClick={() => setAsking('removal')}
        >
          {removal}
        </Button>
      )}
      {asking === 'role' && (
        <CommandDialog
          title={`Make ${person.name ?? email} ${role === 'broker' ? 'a broker' : 'an agent'}?`}
          effect={
            role === 'broker'
              ? 'A broker sees every contract on file, and can invite and remove members, other brokers too.'
              : 'An agent sees only their own contracts.'
          }
          button={`Make ${role}`}
          route="PATCH /brokerage/member"
          body={{ email, role }}
          onClose={close}
        />
      )}
      {asking === 'removal' && (
        <CommandDialog
          title={invited ? 'Withdraw this invitation?' : `Remove ${person.name ?? email}?`}
          effect={
            invited
              ? `${email} will no longer be able to join.`
              : 'Their contracts stay on file. They can work on each open one until you reassign it, and can only read closed and cancelled ones.'
          }
          button={removal}
          danger
          route="POST /brokerage/leave"
          body={{ brokerage_id: brokerage.brokerage_id, email }}
          onClose={close}
        />
      )}
    </div>
  );
}

export function Members({ brokerage }: { brokerage: Brokerage }): ReactNode {
  const isBroker = brokerage.role === 'broker';
  const people: Person[] = [
    ...brokerage.members,
    ...brokerage.invitations.map((invitation) => ({ ...invitation, invited: true })),
  ];
  const openOf = (email: string): number =>
    brokerage.agents_on_file.find((agent) => agent.email === email)?.open ?? 0;
  return (
    <Panel title={isBroker ? 'Members' : 'You and Your Brokers'} flush>
      <ul className={classes.people}>
        {people.map((person) => (
          <li key={person.email}>
            <div>
              <p className={classes.who}>
                <strong>{person.name ?? person.email}</strong>
                <Badge tone={person.role === 'broker' ? 'blue' : 'grey'}>{ROLE_NAMES[person.role]}</Badge>
                {person.invited && <Badge tone="yellow">Invited</Badge>}
                {isBroker && <FactorBadge email={person.email} />}
              </p>
              <p className={classes.remark}>
                {[
                  person.name && person.email,
                  person.invited
                    ? 'Has not accepted yet'
                    : isBroker && count(openOf(person.email), 'open contract'),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </p>
              {person.invited && <UnsentInvitation route="/brokerage/unsent" email={person.email} />}
            </div>
            {isBroker && <Management brokerage={brokerage} person={person} />}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
