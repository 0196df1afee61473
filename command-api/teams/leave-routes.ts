import { z } from 'zod';
import { agentInput, leaveInput } from '#domain/teams/input.ts';
import { leaveTeam, startOnTeam, unblockAgent } from '#domain/teams/leave-team.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { changeAccount } from './change-account.ts';

const tags = ['Teams'];
const response = { 200: z.object({}) };

/** What a member can do about an agent who put them on a team without asking. */
export function leaveRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/sub-users/start',
    {
      schema: {
        tags,
        summary: 'Start to work for an agent who has added the caller',
        description:
          "Rights do not wait for this. It lets the agent's team see the caller's name, in place of their address. The web app sends it when a coordinator chooses the agent.",
        body: agentInput,
        response,
      },
    },
    (request) =>
      changeAccount(deps, request, request.body.agent_email, (agent) =>
        startOnTeam(agent, request.caller.email),
      ),
  );

  api.post(
    '/sub-users/leave',
    {
      config: { withoutSecondFactor: true },
      schema: {
        tags,
        summary: "Leave an agent's team, and block them if wanted",
        body: leaveInput,
        response,
      },
    },
    (request) =>
      changeAccount(deps, request, request.body.agent_email, (agent) =>
        leaveTeam(agent, request.caller.email, request.body),
      ),
  );

  api.post(
    '/sub-users/unblock',
    {
      schema: {
        tags,
        summary: 'Let a blocked agent add and mail the caller again',
        body: agentInput,
        response,
      },
    },
    (request) =>
      changeAccount(deps, request, request.body.agent_email, (agent) =>
        unblockAgent(agent, request.caller.email),
      ),
  );
}
