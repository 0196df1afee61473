import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { workingTeam } from '#domain/contracts/working-team.ts';
import { loadAccount } from '#event-store/repositories.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { listReply } from '../http/schemas.ts';
import { openContract } from './access.ts';
import { namedPerson, teamNamesOf } from './named-people.ts';

export function contractTeamRoute(api: Api, deps: Dependencies): void {
  api.get(
    '/contract/team',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags: ['Contracts'],
        summary: 'Those who work on a contract: its agent first, then the team members on its side',
        querystring: z.object({ contract_id: contractId }),
        response: { 200: listReply(namedPerson) },
      },
    },
    async ({ query, caller }) => {
      const { contract } = await openContract(deps, query.contract_id, caller, 'internal');
      const agent = await loadAccount(deps.accounts, contract.agent.email);
      const emails = workingTeam(contract, agent?.team ?? []);
      return { Items: emails.map(await teamNamesOf(deps, emails, [agent])), next: null };
    },
  );
}
