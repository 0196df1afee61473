import { z } from 'zod';
import { NOT_SUBSCRIBED } from '#domain/billing/access.ts';
import { PARTY_ROLES, type PartyRole, sideOf } from '#domain/contracts/party.ts';
import { refuseField } from '#domain/decision.ts';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { agentsWithContracts, type Whose } from '#projections/contracts/list-contracts.ts';
import type { AgentSide } from '#projections/teams/workload.ts';
import { RequestRefused } from '#workers/errors.ts';
import { teamFor } from '#workers/identity/team-for.ts';
import { readAccess, requireSubscription } from '../billing/gate.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { listCsv } from './csv/list-csv.ts';
import { contractsPage } from './list-page.ts';
import { listFilters, liveListFields } from './list-query.ts';
import { contractListReply } from './schemas.ts';
import { narrowedWorkload } from './workload.ts';

const PARTY_LISTS = {
  buyer_email: ['buyer', 'co_buyer', 'additional_buyer'],
  seller_email: ['seller', 'co_seller', 'additional_seller'],
  loan_officer_email: ['loan_officer'],
  title_company_email: ['title_company'],
  // Every party who has no role of their own to choose at login.
  professional_email: PARTY_ROLES.filter((role) => !sideOf(role) && role !== 'txn_coordinator'),
} satisfies Record<string, PartyRole[]>;

const ROLES = ['agent_email', 'team', ...(Object.keys(PARTY_LISTS) as (keyof typeof PARTY_LISTS)[])] as const;

const listQuery = listFilters.extend({
  accepted_on: calendarDate('accepted_on').optional().describe('Only contracts with this acceptance date'),
  role: z
    .enum(ROLES, 'Invalid role')
    .default('agent_email')
    .describe(
      '`team` is every contract that the caller works on, for all of their agents. Co-buyers and co-sellers match too. `professional_email` is any other party but a coordinator',
    ),
  email: email().optional().describe("The caller's own, or that of an agent whose team they are on"),
  agent: email().optional().describe("With `role=team`, only this agent's contracts"),
});

const exportQuery = listQuery.omit({ limit: true, cursor: true });

const NOT_YOURS = refuseField('email', "You may not see this person's contracts", 'forbidden');

export function contractListRoutes(api: Api, deps: Dependencies): void {
  const { db } = deps;

  async function whoseList(query: z.output<typeof exportQuery>, caller: string): Promise<Whose> {
    const { role, email: owner = caller, archived } = query;
    if (archived !== 'no' && (role !== 'agent_email' || owner !== caller)) {
      throw new RequestRefused(
        refuseField('archived', 'Only an agent sees their own deleted contracts', 'forbidden'),
      );
    }
    if (query.agent && role !== 'team')
      throw new RequestRefused(refuseField('agent', 'agent needs role=team'));
    if (role !== 'agent_email') {
      if (owner !== caller) throw new RequestRefused(NOT_YOURS);
      if (role === 'team') return { agents: await narrowedWorkload(deps, caller, query.agent) };
      return { party: caller, roles: PARTY_LISTS[role] };
    }
    const team = await teamFor(deps, owner, caller);
    const side = owner === caller ? 'both' : team.find((member) => member.email === caller)?.side;
    if (!side) throw new RequestRefused(NOT_YOURS);
    return { agent: owner, side };
  }

  /** One agent's lapse must not hide the others' contracts from their coordinator. */
  async function bySubscription(
    agents: readonly AgentSide[],
  ): Promise<Record<'paid' | 'lapsed', AgentSide[]>> {
    const access = await Promise.all(agents.map(({ agent }) => readAccess(deps, agent)));
    const paid = agents.filter((_, index) => access[index]?.allowed);
    if (paid.length === 0) throw new RequestRefused(NOT_SUBSCRIBED);
    return { paid, lapsed: agents.filter((agent) => !paid.includes(agent)) };
  }

  api.get(
    '/contracts',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Contracts'],
        summary: 'List contracts, by default earliest closing first',
        description:
          "By default, those whose agent is the caller. A coordinator gives the agent's `email`, and a party their `role`.",
        querystring: listQuery.extend(liveListFields),
        response: { 200: contractListReply },
      },
    },
    async ({ query, caller }) => {
      const whose = await whoseList(query, caller.email);
      if ('agent' in whose) await requireSubscription(deps, whose.agent);
      if (!('agents' in whose)) return contractsPage(deps, { ...query, whose });
      const { paid, lapsed } = await bySubscription(whose.agents);
      return {
        ...(await contractsPage(deps, { ...query, whose: { agents: paid } })),
        lapsed_agents: await agentsWithContracts(db, lapsed),
      };
    },
  );

  api.get(
    '/contracts/export',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Contracts'],
        summary: 'The whole list as CSV, with or without a subscription',
        querystring: exportQuery,
      },
    },
    async ({ query, caller }, reply) => {
      const whose = await whoseList(query, caller.email);
      return sendCsv(reply, 'contracts.csv', await listCsv(deps, { ...query, whose }));
    },
  );
}
