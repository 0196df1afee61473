import { z } from 'zod';
import { CONTRACT_STATUSES } from '#domain/contract/contract.ts';
import type { PartyRole } from '#domain/contract/party.ts';
import { refuseField } from '#domain/decision.ts';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { teamFor } from '#event-store/repositories.ts';
import { listContracts, type Whose } from '#projections/contract-lists/list-contracts.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { RequestRefused } from '../http/refusals.ts';
import { listReply } from '../http/schemas.ts';
import type { Services } from '../services.ts';
import type { Gate } from './access.ts';
import { contractSummary } from './schemas.ts';

const PARTY_LISTS = {
  buyer_email: ['buyer', 'co_buyer'],
  seller_email: ['seller', 'co_seller'],
  loan_officer_email: ['loan_officer'],
  title_company_email: ['title_company'],
} satisfies Record<string, PartyRole[]>;

const ROLES = ['agent_email', ...(Object.keys(PARTY_LISTS) as (keyof typeof PARTY_LISTS)[])] as const;

const listQuery = z.object({
  role: z.enum(ROLES, 'Invalid role').default('agent_email'),
  email: email().optional().describe("The caller's own, or that of an agent whose team they are on"),
  status: z.enum(CONTRACT_STATUSES, `status must be one of ${CONTRACT_STATUSES.join(', ')}`).optional(),
  ...paging(z.tuple([calendarDate('cursor'), z.guid()])),
});

const NOT_YOURS = refuseField('email', "You may not see this person's contracts", 'forbidden');

export function contractListRoutes(api: Api, { db, accounts, clock }: Services, gate: Gate): void {
  async function whoseList(role: (typeof ROLES)[number], owner: string, caller: string): Promise<Whose> {
    if (role !== 'agent_email') {
      if (owner !== caller) throw new RequestRefused(NOT_YOURS);
      return { party: caller, roles: PARTY_LISTS[role] };
    }
    const team = await teamFor(accounts, owner, caller);
    const side = owner === caller ? 'both' : team.find((member) => member.email === caller)?.side;
    if (!side) throw new RequestRefused(NOT_YOURS);
    await gate(owner);
    return { agent: owner, side };
  }

  api.get(
    '/contracts',
    {
      schema: {
        tags: ['Contracts'],
        summary: 'List contracts, earliest closing first',
        querystring: listQuery,
        response: { 200: listReply(contractSummary) },
      },
    },
    async ({ query: { role, email: owner, status, ...page }, caller }) => {
      const whose = await whoseList(role, owner ?? caller.email, caller.email);
      return toList(await listContracts(db, { whose, status, now: clock(), ...page }));
    },
  );
}
