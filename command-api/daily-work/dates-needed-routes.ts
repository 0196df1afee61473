import { z } from 'zod';
import { calendarDate } from '#domain/input/date.ts';
import { listUnsettledContracts } from '#projections/daily-work/dates-needed-view.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { unsettledContractReply } from './schemas.ts';

export function datesNeededRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/dates-needed',
    {
      config: { key: 'read' },
      schema: {
        tags: ['Contracts'],
        summary:
          'Open contracts that the caller works on and that need a date or have a plan on offer, by closing date',
        querystring: z.object(paging(z.tuple([calendarDate('cursor'), z.guid()]))),
        response: { 200: listReply(unsettledContractReply) },
      },
    },
    async ({ query, caller }) =>
      toList(
        await listUnsettledContracts(deps.db, {
          ...query,
          agents: await workloadOf(deps, caller.email),
        }),
      ),
  );
}
