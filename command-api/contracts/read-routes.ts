import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { CONTRACT_DELETED } from '#domain/contracts/rights.ts';
import { explainedAnew } from '#domain/contracts/schedule/timeline.ts';
import { toShownRecord } from '#domain/contracts/shown-record.ts';
import { relationFor, viewAs } from '#domain/contracts/view-as.ts';
import { loadAccount } from '#event-store/repositories.ts';
import { RequestRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { openContract } from './access.ts';
import { momentQuery, requireContractAt } from './past.ts';
import { contractReply } from './schemas.ts';

const tags = ['Contracts'];

const contractQuery = z.object({
  contract_id: contractId,
  ...momentQuery,
  archived: z
    .literal('too', 'archived must be too')
    .optional()
    .describe('Also gives a deleted contract, to those who may see its history'),
  view_as: viewAs,
});

export function contractReadRoutes(api: Api, deps: Dependencies): void {
  const { contracts, accounts } = deps;

  api.get(
    '/contract',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'Read a contract, now or as it stood',
        querystring: contractQuery,
        response: { 200: contractReply },
      },
    },
    async ({ query: { contract_id, version, as_of, archived, view_as }, caller }) => {
      const isPast = version !== undefined || as_of !== undefined;
      const { contract, relation, rights, readOnlyReason, agentHasLeft } = await openContract(
        deps,
        contract_id,
        caller,
        isPast || view_as ? 'internal' : 'view',
      );
      const showsArchive = isPast || (archived && rights.includes('internal'));
      if (contract.archive && !showsArchive) throw new RequestRefused(CONTRACT_DELETED);
      const shown = await requireContractAt(contracts, contract, { version, asOf: as_of });

      const agent = await loadAccount(accounts, shown.agent.email);
      if (view_as) return toShownRecord(explainedAnew(shown), relationFor(view_as), agent);
      return {
        ...toShownRecord(explainedAnew(shown), relation, agent),
        rights,
        ...(readOnlyReason && { read_only_reason: readOnlyReason }),
        ...(agentHasLeft && { agent_has_left: true }),
      };
    },
  );
}
