import { z } from 'zod';
import { MAX_STEPS } from '#domain/contract/step.ts';
import { calendarDate } from '#domain/input/date.ts';
import { listTasks } from '#projections/open-tasks/list-tasks.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import type { Api } from '../http/api.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import type { Services } from '../services.ts';
import { taskReply } from './schemas.ts';

export function taskRoutes(api: Api, { db, accounts, clock }: Services): void {
  api.get(
    '/tasks',
    {
      schema: {
        tags: ['Contracts'],
        summary: 'Open steps across all contracts that the caller works on, earliest first',
        querystring: z.object({
          through: calendarDate('through').optional().describe('The last due date wanted'),
          ...paging(z.tuple([calendarDate('cursor'), z.guid(), z.int().min(1).max(MAX_STEPS)])),
        }),
        response: { 200: listReply(taskReply) },
      },
    },
    async ({ query, caller }) => {
      const agents = await workloadOf({ db, accounts }, caller.email);
      return toList(await listTasks(db, { agents, now: clock(), ...query }));
    },
  );
}
