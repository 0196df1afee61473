import { skipToken } from '@reduxjs/toolkit/query';
import { useEffect } from 'react';
import { useDispatch } from 'react-redux';
import { failureOf, lacksSecondFactor } from '#web/shared/api/failure.ts';
import { agentLost, useSession } from '#web/shared/session/session.ts';
import { useTeamQuery } from '#web/shared/session/teams.ts';
import { useStartOnTeamMutation } from './api.ts';

/**
 * Clears a coordinator's chosen agent if that agent has removed them, and tells the server when an agent is chosen
 * for the first time. It checks on mount and on window focus.
 */
export function MembershipCheck(): null {
  const dispatch = useDispatch();
  const { email, agentEmail: agent } = useSession() ?? {};
  const {
    currentData: team,
    error,
    isError,
  } = useTeamQuery(agent ?? skipToken, {
    refetchOnMountOrArgChange: true,
    refetchOnFocus: true,
  });
  const removed = isError && failureOf(error).status === 403 && !lacksSecondFactor(failureOf(error));
  useEffect(() => {
    if (removed && agent) dispatch(agentLost(agent));
  }, [removed, agent, dispatch]);

  const [start] = useStartOnTeamMutation();
  const isNew = Boolean(team && email && email in team.sides && !(email in team.names));
  useEffect(() => {
    if (isNew && agent) start({ agent_email: agent });
  }, [isNew, agent, start]);
  return null;
}
