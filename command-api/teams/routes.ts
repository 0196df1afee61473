import { z } from 'zod';
import { type Decision, refuseField } from '#domain/decision.ts';
import type { Account, AccountEvent } from '#domain/identity/account.ts';
import { email } from '#domain/input/email.ts';
import { teamInput } from '#domain/teams/input.ts';
import { isOnlyAdded } from '#domain/teams/leave-team.ts';
import { setTeam } from '#domain/teams/set-team.ts';
import { type Accounts, loadAccount, loadAccountOrFail } from '#event-store/repositories.ts';
import { accountIdOf } from '#event-store/streams.ts';
import { agentsOf } from '#projections/teams/agents-of.ts';
import { blockedAgentsOf } from '#projections/teams/blocks-view.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { dispatch } from '../http/dispatch.ts';
import { requireUnchanged } from '../http/read-only.ts';
import { listReply } from '../http/schemas.ts';
import { type AgentInfo, agentInfo, agentsReply } from './schemas.ts';

const tags = ['Teams'];
const whose = z.object({ email: email().optional().describe("The caller's own, unless given") });
const NOT_YOUR_TEAM = refuseField('email', 'This is not your team', 'forbidden');

async function toAgentInfo(accounts: Accounts, account: Account): Promise<AgentInfo> {
  const { email, name, openedAt, team, teamVersion } = account;
  const names = team
    .filter((member) => !isOnlyAdded(account, member.email))
    .map(async (member) => [member.email, (await loadAccount(accounts, member.email))?.name ?? null]);
  return {
    email,
    name,
    created_on: openedAt,
    subscription_users: team.map((member) => member.email),
    sides: Object.fromEntries(team.map((member) => [member.email, member.side])),
    names: Object.fromEntries(await Promise.all(names)),
    version: teamVersion,
  };
}

export function teamRoutes(api: Api, { db, accounts, views }: Dependencies): void {
  api.get(
    '/sub-users',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: "An agent's team, for the agent and its members",
        querystring: whose,
        response: { 200: listReply(agentInfo) },
      },
    },
    async ({ query, caller }) => {
      const account = await loadAccountOrFail(accounts, query.email ?? caller.email);
      if (!account || ![account, ...account.team].some((person) => person.email === caller.email)) {
        throw new RequestRefused(NOT_YOUR_TEAM);
      }
      return { Items: [await toAgentInfo(accounts, account)], next: null };
    },
  );

  api.patch(
    '/sub-users',
    {
      config: { sentBack: agentInfo, ignored: ['names'] },
      schema: { tags, summary: "Set the caller's whole team", body: teamInput, response: { 200: agentInfo } },
    },
    async (request) => {
      const { body, caller } = request;
      if ((body.email ?? caller.email) !== caller.email) throw new RequestRefused(NOT_YOUR_TEAM);
      await requireUnchanged(request, async () => {
        const account = await loadAccountOrFail(accounts, caller.email);
        return account && toAgentInfo(accounts, account);
      });
      const { state } = await dispatch(
        request,
        { repository: accounts, id: accountIdOf(caller.email), views },
        {
          decide: (account): Decision<AccountEvent> => (account ? setTeam(account, body) : NOT_YOUR_TEAM),
        },
      );
      if (!state) throw new RequestRefused(NOT_YOUR_TEAM);
      return toAgentInfo(accounts, state);
    },
  );

  api.get(
    '/sub-users/realtors',
    {
      config: { key: 'read' },
      schema: {
        tags,
        summary: 'The agents whom the caller works for',
        querystring: whose,
        response: { 200: agentsReply },
      },
    },
    async ({ query, caller }) => {
      if ((query.email ?? caller.email) !== caller.email) throw new RequestRefused(NOT_YOUR_TEAM);
      const memberships = await agentsOf(db, accounts, caller.email);
      const blocked = await blockedAgentsOf(db, caller.email);
      const agents = memberships.map(({ agent, side }) => ({ email: agent.email, name: agent.name, side }));
      return { Items: agents.map((agent) => agent.email), next: null, agents, blocked };
    },
  );
}
