import { Button, Checkbox } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { contractsOfSide } from '#domain/teams/team.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { useAgentsQuery } from '#web/shared/session/teams.ts';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { useBlockedAgentsQuery, useLeaveTeamMutation, useUnblockAgentMutation } from './api.ts';
import classes from './teams.module.css';

interface LeaveTeamDialogProps {
  agent: string;
  onLeft(): void;
  onClose(): void;
}

export function LeaveTeamDialog({ agent, onLeft, onClose }: LeaveTeamDialogProps): ReactNode {
  const keyed = useIdempotency();
  const [leaveTeam, { isLoading, error }] = useLeaveTeamMutation();
  const [block, setBlock] = useState(false);

  async function leave(): Promise<void> {
    const outcome = await leaveTeam(keyed({ agent_email: agent, block }));
    if (outcome.error) return;
    onLeft();
    onClose();
  }

  return (
    <FormDialog
      title="Leave this team?"
      button="Leave"
      danger
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={leave}
      onClose={onClose}
    >
      <p>
        You lose the contracts of <strong className={classes.address}>{agent}</strong> at once, even those
        that you added, and the client links that you copied or sent are replaced. The agent is told.
      </p>
      <Checkbox
        label="Block this agent"
        description="They cannot add you again, and we send you no e-mail for them."
        checked={block}
        onChange={({ currentTarget }) => setBlock(currentTarget.checked)}
      />
    </FormDialog>
  );
}

function AgentRow({
  email,
  name,
  remark,
  children,
}: {
  email: string;
  name?: string | null;
  remark: string;
  children: ReactNode;
}): ReactNode {
  return (
    <li>
      <div>
        <p className={classes.who}>
          {name && <strong>{name}</strong>}
          <span>{email}</span>
        </p>
        <p className={classes.remark}>{remark}</p>
      </div>
      {children}
    </li>
  );
}

/** The teams that someone was put on, and the agents whom they have blocked. */
export function MembershipsPanel(): ReactNode {
  const { data: agents = [], error, refetch } = useAgentsQuery();
  const { data: blocked = [] } = useBlockedAgentsQuery();
  const [unblock, unblocking] = useUnblockAgentMutation();
  const [leaving, setLeaving] = useState<string>();
  const [left, setLeft] = useState<string>();
  if (error) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
  return (
    <>
      {agents.length + blocked.length > 0 && (
        <Panel title="Agents' Teams" flush>
          <ul className={classes.memberships}>
            {agents.map(({ email, name, side }) => (
              <AgentRow
                key={email}
                email={email}
                name={name}
                remark={`You work on ${contractsOfSide(side, 'their')}`}
              >
                <Button
                  variant="default"
                  aria-label={`Leave the team of ${email}`}
                  onClick={() => setLeaving(email)}
                >
                  Leave
                </Button>
              </AgentRow>
            ))}
            {blocked.map((email) => (
              <AgentRow key={email} email={email} remark="Blocked: cannot add or e-mail you">
                <Button
                  variant="default"
                  aria-label={`Unblock ${email}`}
                  onClick={() => unblock({ agent_email: email })}
                >
                  Unblock
                </Button>
              </AgentRow>
            ))}
          </ul>
        </Panel>
      )}
      {left && <Notice kind="success">You left the team of {left}.</Notice>}
      {unblocking.error && <Notice kind="error">{describeWriteFailure(failureOf(unblocking.error))}</Notice>}
      {leaving && (
        <LeaveTeamDialog
          agent={leaving}
          onLeft={() => setLeft(leaving)}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}
