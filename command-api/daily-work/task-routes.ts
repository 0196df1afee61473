import { z } from 'zod';
import { stepSnoozeInput } from '#domain/daily-work/input.ts';
import { snoozeStep } from '#domain/daily-work/snooze.ts';
import { calendarDate } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { MAX_STEPS } from '#domain/plans/plan.ts';
import { listTasks } from '#projections/daily-work/list-tasks.ts';
import { workloadOf } from '#projections/teams/workload.ts';
import { changeActivity } from '../contracts/change-activity.ts';
import { narrowedWorkload } from '../contracts/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { paging, toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import { agentAccounts } from './agent-accounts.ts';
import { taskReply } from './schemas.ts';
import { tasksCsv } from './tasks-csv.ts';

const DAYS = 'days must be a whole number from 0 to 365';

export function taskRoutes(api: Api, deps: Dependencies): void {
  api.get(
    '/tasks',
    {
      config: { key: 'read' },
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
      const { items, next } = await listTasks(deps.db, { ...query, agents, now: deps.clock() });
      const accounts = await agentAccounts(
        deps,
        items.filter(({ responsible }) => responsible === 'agent'),
      );
      for (const { responsible, contact, agent_email } of items) {
        if (responsible !== 'agent' || !contact) continue;
        contact.name ??= accounts.get(agent_email)?.name ?? null;
        contact.phone ??= accounts.get(agent_email)?.phone ?? null;
      }
      return toList({ items, next });
    },
  );

  api.post(
    '/contract/step/snooze',
    {
      config: { key: 'write' },
      schema: {
        tags: ['Daily work'],
        summary: "Put a target aside on the team's Today until a day, or wake it",
        description:
          'A contract deadline cannot be snoozed. `GET /tasks` and the reminders still list the step.',
        body: stepSnoozeInput,
        response: { 200: z.object({ contract_id: z.string(), step_id: z.string() }) },
      },
    },
    async (request) => {
      await changeActivity(deps, request, request.body.contract_id, (activity, context) =>
        snoozeStep(activity, request.body, context),
      );
      return request.body;
    },
  );

  api.get(
    '/tasks/export',
    {
      config: { key: 'read' },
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
          whose: z
            .enum(['mine', 'all'], 'whose must be mine or all')
            .default('all')
            .describe(
              "`mine` is the caller's to-dos, and the steps of contracts whose agent or coordinator they are",
            ),
          todos: z
            .literal('too', 'todos must be too')
            .optional()
            .describe(
              'Adds open to-dos, undated ones last, and the columns Kind, Assignee and Snoozed until',
            ),
        }),
      },
    },
    async ({ query: { days, agent: only, whose, todos }, caller }, reply) => {
      const agents = await narrowedWorkload(deps, caller.email, only);
      const owner = whose === 'mine' ? caller.email : undefined;
      return sendCsv(reply, 'today.csv', await tasksCsv(deps, { agents, days, owner, withTodos: !!todos }));
    },
  );
}
