import { z } from 'zod';
import type { Instant } from '#domain/calendar/dates.ts';
import { refuseField } from '#domain/decision.ts';
import { instant } from '#domain/input/date.ts';
import { email } from '#domain/input/email.ts';
import { requiredLine } from '#domain/input/text.ts';
import { pageOf } from '#projections/page.ts';
import {
  contractsBehind,
  type LoggedContract,
  transactionLog,
} from '#projections/reports/logged-contracts.ts';
import { type ReportRequest, runReport } from '#projections/reports/run-report.ts';
import type { Scope } from '#projections/teams/scope.ts';
import { RequestRefused } from '#workers/errors.ts';
import { supervisedBrokerage } from '../brokerages/supervised-brokerage.ts';
import { contractsSetAside } from '../contracts/csv/contract-loader.ts';
import { narrowedWorkload } from '../contracts/workload.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api, Caller } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { paging, toList } from '../http/paging.ts';
import { type List, listReply } from '../http/schemas.ts';
import { loggedCsv } from './logged-csv.ts';
import { periodFields, requireInOrder } from './period.ts';
import { type Logged, loggedReply, reportReply, summaryReply } from './schemas.ts';
import { reportTable, row } from './tables.ts';
import { toLogged } from './to-logged.ts';

const tags = ['Reports'];

const OFFICE_ONLY = refuseField('scope', "A brokerage's key needs scope=brokerage", 'forbidden');

const logQuery = z.object({
  as_of: instant('as_of').optional().describe('Shows what was known at that instant. Now, unless given'),
  agent: email().optional(),
});

const reportQuery = logQuery.extend({
  scope: z
    .enum(['own', 'brokerage'], 'scope must be own or brokerage')
    .default('own')
    .describe('`own` also covers the agents whose teams the caller is on'),
  ...periodFields,
});

const figureQuery = reportQuery.extend({ figure: requiredLine('figure', 300) });
const byPlace = paging(z.int().min(0));

function listOf(
  rows: LoggedContract[],
  { cursor = 0, limit }: { cursor?: number | undefined; limit: number },
): List<Logged> {
  return toList(pageOf(rows.slice(cursor, cursor + limit + 1).map(toLogged), limit, () => cursor + limit));
}

export function reportRoutes(api: Api, deps: Dependencies): void {
  const { db, clock } = deps;

  /** The report's instant: `asOf`, or now if it is missing or in the future. */
  function settled(asOf: Instant | undefined): Instant {
    const now = clock();
    return asOf && asOf < now ? asOf : now;
  }

  async function brokerageScope(caller: string, agent: string | undefined): Promise<Scope> {
    return { brokerageId: (await supervisedBrokerage(deps, caller)).id, agent };
  }

  async function ownScope(caller: string, only: string | undefined): Promise<Scope> {
    return { agents: await narrowedWorkload(deps, caller, only) };
  }

  async function requestOf(
    { scope, agent, as_of, from, to }: z.output<typeof reportQuery>,
    caller: Caller,
  ): Promise<ReportRequest> {
    if (caller.key?.brokerageId && scope === 'own') throw new RequestRefused(OFFICE_ONLY);
    requireInOrder({ from, to });
    return {
      scope: await (scope === 'brokerage' ? brokerageScope : ownScope)(caller.email, agent),
      asOf: as_of,
      at: settled(as_of),
      from,
      to,
    };
  }

  api.get(
    '/reports/summary',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'Count and volume of pending, closed and cancelled sales, archived contracts aside',
        querystring: reportQuery,
        response: { 200: summaryReply },
      },
    },
    async ({ query, caller }) => runReport(db, await requestOf(query, caller)),
  );

  api.get(
    '/reports',
    {
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: 'Every report', querystring: reportQuery, response: { 200: reportReply } },
    },
    async ({ query, caller }) => runReport(db, await requestOf(query, caller)),
  );

  api.get(
    '/reports/export',
    {
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: 'Every report, as CSV', querystring: reportQuery },
    },
    async ({ query, caller }, reply) => {
      const request = await requestOf(query, caller);
      const table = reportTable(await runReport(db, request), request);
      for (const { title } of await contractsSetAside(deps, request.scope))
        table.push(row('Warning', `${title} cannot be read, and may not be counted.`));
      return sendCsv(reply, 'reports.csv', table);
    },
  );

  api.get(
    '/reports/contracts',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: 'The contracts behind a figure',
        querystring: figureQuery.extend(byPlace),
        response: { 200: listReply(loggedReply) },
      },
    },
    async ({ query, caller }) =>
      listOf(await contractsBehind(deps, await requestOf(query, caller), query.figure), query),
  );

  api.get(
    '/reports/contracts/export',
    {
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: 'The contracts behind a figure, as CSV', querystring: figureQuery },
    },
    async ({ query, caller }, reply) => {
      const request = await requestOf(query, caller);
      const rows = await contractsBehind(deps, { ...request, asOf: request.at }, query.figure);
      return sendCsv(reply, 'contracts.csv', loggedCsv(deps, request.scope, rows, request.at));
    },
  );

  api.get(
    '/brokerage/log',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The brokerage's transaction log",
        querystring: logQuery.extend(byPlace),
        response: { 200: listReply(loggedReply) },
      },
    },
    async ({ query, caller }) =>
      listOf(await transactionLog(deps, await brokerageScope(caller.email, query.agent), query.as_of), query),
  );

  api.get(
    '/brokerage/log/export',
    {
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: "The brokerage's transaction log, as CSV", querystring: logQuery },
    },
    async ({ query, caller }, reply) => {
      const asOf = settled(query.as_of);
      const scope = await brokerageScope(caller.email, query.agent);
      const rows = await transactionLog(deps, scope, asOf);
      return sendCsv(reply, 'transaction-log.csv', loggedCsv(deps, scope, rows, asOf));
    },
  );
}
