import { z } from 'zod';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { MAX_STEPS } from '#domain/plans/plan.ts';
import { listTasks } from '#projections/daily-work/list-tasks.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import { narrowedWorkload } from '../contracts/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { taskReply } from './schemas.ts';
import { tasksCsv } from './tasks-csv.ts';

const DAYS = 'days must be a whole number from 0 to 365';

export function taskRoutes(api: Api, deps: Dependencies): void {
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
      const agents = await workloadOf(deps, caller.email);
      return toList(await listTasks(deps.db, { ...query, agents, now: deps.clock() }));
    },
  );

  api.get(
    '/tasks/export',
    {
      schema: {
        tags: ['Contracts'],
        summary: 'Open steps as CSV, each beside its contract',
        querystring: z.object({
          days: z.coerce
            .number(DAYS)
            .int(DAYS)
            .min(0, DAYS)
            .max(365, DAYS)
            .optional()
            .describe('How far past today at each property'),
          agent: email().optional(),
        }),
      },
    },
    async ({ query: { days, agent: only }, caller }, reply) => {
      const agents = await narrowedWorkload(deps, caller.email, only);
      return sendCsv(reply, 'today.csv', await tasksCsv(deps, agents, days));
    },
  );
}
