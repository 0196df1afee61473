import { z } from 'zod';
import { PARTY_ROLES } from '#domain/contracts/party.ts';
import { relationOfRole } from '#domain/contracts/rights.ts';
import { MAX_RESULTS } from '#domain/contracts/search.ts';
import { requiredLine } from '#domain/input/text.ts';
import { isBrokerOf } from '#domain/teams/roster.ts';
import { listContracts, type Whose } from '#projections/contracts/list-contracts.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { foundContract } from './search-schemas.ts';

const ROLES_THAT_SEE = PARTY_ROLES.filter((role) => relationOfRole(role) !== 'stranger');

export function searchRoutes(api: Api, deps: Dependencies): void {
  /** The lists that the user may read, ordered so that those giving the most access come first. */
  async function listsOf(email: string): Promise<Whose[]> {
    const [workload, own] = await Promise.all([workloadOf(deps, email), deps.filing.brokerageOf(email)]);
    const supervised =
      own && isBrokerOf(own, email) ? [{ brokerage: own.id, ofAgent: undefined, reviews: undefined }] : [];
    return [...workload, ...supervised, { party: email, roles: ROLES_THAT_SEE }];
  }

  api.get(
    '/search',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Contracts'],
        summary: `Up to ${MAX_RESULTS} contracts that the caller may see, latest closing first`,
        querystring: z.object({
          q: requiredLine('Search').describe(
            "Words of an address, a person, a file, MLS or escrow number, or, for a contract's team and broker, a note",
          ),
        }),
        response: { 200: listReply(foundContract) },
      },
    },
    async ({ query: { q }, caller }) => {
      const filters = {
        q,
        archived: 'no',
        order: 'latest',
        limit: MAX_RESULTS,
        now: deps.clock(),
      } as const;
      const pages = await Promise.all(
        (await listsOf(caller.email)).map((whose) => listContracts(deps.db, { ...filters, whose })),
      );
      const found = pages.flatMap(({ items }) => items);
      const distinct = found.filter(
        (item, index) => found.findIndex(({ contract_id }) => contract_id === item.contract_id) === index,
      );
      return {
        Items: distinct
          .sort((one, other) => other.closing_date.localeCompare(one.closing_date))
          .slice(0, MAX_RESULTS)
          .map((item) => ({ matched: [], ...item })),
        next: null,
      };
    },
  );
}
