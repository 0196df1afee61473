import { skipToken } from '@reduxjs/toolkit/query';
import { IconLock } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { displayNames, type Named } from '#domain/identity/display-name.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useLoggedIn, worksOnContracts } from '#web/shared/session/session.ts';
import { useAgentsQuery } from '#web/shared/session/teams.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { DeadEnd, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useTemplatesQuery } from './api.ts';
import { TEAM_PARAM } from './paths.ts';
import type { Shelf } from './shelf.ts';

interface GateProps {
  children(shelf: Shelf, agents: readonly Named[]): ReactNode;
}

function Failed({ error, retry }: { error: Parameters<typeof failureOf>[0]; retry(): void }): ReactNode {
  return (
    <Page title="Templates">
      <LoadFailure message={failureOf(error).message} retry={retry} />
    </Page>
  );
}

function OfTeam({ agents, children }: GateProps & { agents: readonly Named[] }): ReactNode {
  const { email, role, agentEmail: working } = useLoggedIn();
  const [params] = useSearchParams();
  // Kept from the start, so that a form stays with its typing even if its agent removes this coordinator.
  const [first] = useState({ agents, working });
  const agent = [params.get(TEAM_PARAM), first.working, first.agents[0]?.email].find((wanted) =>
    first.agents.some((each) => each.email === wanted),
  );
  const agentEmail = agent ?? email;
  const { currentData, error, isFetching, refetch } = useTemplatesQuery({
    agent_email: agentEmail,
    replaced: 'too',
  });
  if (!currentData) return error && !isFetching ? <Failed error={error} retry={refetch} /> : <Loading />;
  const ownTeam = role === 'Agent' ? 'your team' : null;
  return children(
    {
      templates: currentData.Items,
      brokerage: currentData.brokerage,
      agentEmail,
      team: agent ? `${displayNames(first.agents)(agent)}'s team` : ownTeam,
      search: agent ? `?${new URLSearchParams({ [TEAM_PARAM]: agent })}` : '',
    },
    first.agents,
  );
}

/** Loads the templates of the team that the address names, or else of the agent whom the user is working for. */
export function TemplatesGate({ children }: GateProps): ReactNode {
  const session = useLoggedIn();
  const isCoordinator = session.role === 'Transaction Coordinator';
  const { data, error, refetch } = useAgentsQuery(isCoordinator ? undefined : skipToken);
  if (!worksOnContracts(session))
    return (
      <DeadEnd icon={IconLock} title="Templates are for agents and coordinators">
        To see them, log in as an Agent or a Transaction Coordinator.
      </DeadEnd>
    );
  if (isCoordinator && !data) return error ? <Failed error={error} retry={refetch} /> : <Loading />;
  return <OfTeam agents={data ?? []}>{children}</OfTeam>;
}
