import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { rightsOf } from '#domain/contracts/rights.ts';
import { KINDS } from '#domain/history/entry.ts';
import { openContract } from '../contracts/access.ts';
import { namedPerson, namesOf } from '../contracts/named-people.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api, Caller } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { workOnHistory } from './history-work.ts';
import { readStreams } from './read-history.ts';
import { historyCheck, historyEntry } from './schemas.ts';
import type { History } from './streams.ts';

const tags = ['History'];

const historyQuery = z.object({
  contract_id: contractId,
  step_id: z.string('step_id must be given once').optional(),
  person: z
    .string('person must be one e-mail address')
    .trim()
    .toLowerCase()
    .optional()
    .describe('The address of someone who did it, whom it was done for, or whom it was sent to'),
  kind: z.enum(KINDS, `kind must be one of ${KINDS.join(', ')}`).optional(),
  ...paging(z.tuple([z.int(), z.int()])),
});

export function historyRoutes(api: Api, deps: Dependencies): void {
  const { threads } = deps;

  async function openHistory(id: string, caller: Caller): Promise<History> {
    const { relation } = await openContract(deps, id, caller, 'internal');
    return { rights: rightsOf(relation), streams: await readStreams(deps, id), at: deps.clock() };
  }

  api.get(
    '/contract/history',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "A contract's changes and activity, oldest first. Only the team gets its to-dos",
        querystring: historyQuery,
        response: { 200: listReply(historyEntry) },
      },
    },
    async ({ query: { contract_id, ...wanted }, caller }) => {
      const history = await openHistory(contract_id, caller);
      return toList(await workOnHistory(threads, caller.email, 'pageOfHistory', { ...history, ...wanted }));
    },
  );

  api.get(
    '/contract/actors',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "Those who have acted in a contract's history, or been acted for, with their names of today",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: listReply(namedPerson) },
      },
    },
    async ({ query: { contract_id }, caller }) => {
      const history = await openHistory(contract_id, caller);
      const emails = await workOnHistory(threads, caller.email, 'actorsOfHistory', history);
      return { Items: emails.map(await namesOf(deps, emails)), next: null };
    },
  );

  api.get(
    '/contract/history/check',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "Check a contract's hash chains",
        querystring: z.object({ contract_id: contractId }),
        response: { 200: historyCheck },
      },
    },
    async ({ query: { contract_id }, caller }) =>
      workOnHistory(threads, caller.email, 'checkHistory', await openHistory(contract_id, caller)),
  );
}
