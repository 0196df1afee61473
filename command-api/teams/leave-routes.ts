import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Decision } from '#domain/decision.ts';
import type { Account, AccountEvent } from '#domain/identity/account.ts';
import { leaveInput, unblockInput } from '#domain/teams/input.ts';
import { leaveTeam, unblockAgent } from '#domain/teams/leave-team.ts';
import { accountIdOf } from '#event-store/streams.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch } from '../http/dispatch.ts';

const tags = ['Teams'];
const response = { 200: z.object({}) };

/** What a member can do about an agent who put them on a team without asking. */
export function leaveRoutes(api: Api, { accounts, views }: Dependencies): void {
  async function onAccountOf(
    agentEmail: string,
    request: FastifyRequest,
    decide: (agent: Account | null) => Decision<AccountEvent>,
  ): Promise<Record<string, never>> {
    await dispatch(request, { repository: accounts, id: accountIdOf(agentEmail), views }, { decide });
    return {};
  }

  api.post(
    '/sub-users/leave',
    {
      schema: {
        tags,
        summary: "Leave an agent's team, and block them if wanted",
        body: leaveInput,
        response,
      },
    },
    (request) =>
      onAccountOf(request.body.agent_email, request, (agent) =>
        leaveTeam(agent, request.caller.email, request.body),
      ),
  );

  api.post(
    '/sub-users/unblock',
    {
      schema: {
        tags,
        summary: 'Let a blocked agent add and mail the caller again',
        body: unblockInput,
        response,
      },
    },
    (request) =>
      onAccountOf(request.body.agent_email, request, (agent) => unblockAgent(agent, request.caller.email)),
  );
}
