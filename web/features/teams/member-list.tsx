import { Button, NativeSelect } from '@mantine/core';
import { IconUsers } from '@tabler/icons-react';
import { type ReactNode, useId } from 'react';
import type { TeamMember } from '#domain/identity/account.ts';
import type { Side } from '#domain/side.ts';
import { contractsOfSide } from '#domain/teams/team.ts';
import { UnsentInvitation } from '#web/shared/mail/unsent-invitation.tsx';
import { Badge } from '#web/shared/ui/badge.tsx';
import type { Edits } from './draft.ts';
import { SIDE_OPTIONS } from './sides.ts';
import classes from './teams.module.css';

interface MemberListProps {
  members: TeamMember[];
  names: Record<string, string | null>;
  edits: Edits;
  onEdit(email: string, side: Side | null): void;
}

export function MemberList({ members, names, edits, onEdit }: MemberListProps): ReactNode {
  const id = useId();
  if (members.length === 0) {
    return (
      <div className={classes.nobody}>
        <IconUsers stroke={1.5} aria-hidden />
        <h3>{Object.keys(edits).length > 0 ? 'Nobody is left once you save' : 'No users added yet'}</h3>
        <p>Add your transaction coordinator, and work on the same contracts.</p>
      </div>
    );
  }
  return (
    <ul className={classes.members}>
      {members.map(({ email, side }, index) => (
        <li key={email}>
          <div>
            <p className={classes.who}>
              {names[email] && <strong>{names[email]}</strong>}
              <span id={`${id}-${index}`}>{email}</span>
              {email in edits && <Badge tone="yellow">Not saved yet</Badge>}
            </p>
            <p className={classes.remark}>
              {email in edits ? 'Will see and edit' : 'Sees and edits'} {contractsOfSide(side, 'your')}
            </p>
            <UnsentInvitation route="/sub-users/unsent" email={email} />
          </div>
          <NativeSelect
            aria-label={`Side of ${email}`}
            data={SIDE_OPTIONS}
            value={side}
            onChange={(event) => onEdit(email, event.currentTarget.value as Side)}
          />
          <Button variant="default" aria-describedby={`${id}-${index}`} onClick={() => onEdit(email, null)}>
            Remove
          </Button>
        </li>
      ))}
    </ul>
  );
}
