import { z } from 'zod';
import { contractId } from '#domain/contracts/input.ts';
import { KINDS } from '#domain/history/entry.ts';
import { filterHistory } from '#domain/history/filter.ts';
import { comparePlaces, placeOf } from '#domain/history/history.ts';
import { pageOf } from '#projections/page.ts';
import { openContract } from '../contracts/access.ts';
import { namedPerson, namesOf } from '../contracts/named-people.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { checkStreams, entriesOf, readStreams } from './read-history.ts';
import { historyCheck, historyEntry } from './schemas.ts';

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
    async ({ query: { contract_id, cursor, limit, ...filter }, caller }) => {
      const { rights } = await openContract(deps, contract_id, caller, 'internal');
      const streams = await readStreams(deps, contract_id);
      const entries = filterHistory(entriesOf(streams, rights, deps.clock()), filter);
      const rest = cursor ? entries.filter((entry) => comparePlaces(placeOf(entry), cursor) > 0) : entries;
      return toList(pageOf(rest, limit, placeOf));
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
      const { rights } = await openContract(deps, contract_id, caller, 'internal');
      const entries = entriesOf(await readStreams(deps, contract_id), rights, deps.clock());
      const emails = [
        ...new Set(entries.flatMap(({ actor, acting_for }) => [actor.email ?? [], acting_for ?? []].flat())),
      ];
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
    async ({ query: { contract_id }, caller }) => {
      await openContract(deps, contract_id, caller, 'internal');
      return checkStreams(await readStreams(deps, contract_id), deps.clock());
    },
  );
}
