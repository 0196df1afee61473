import { z } from 'zod';
import { REVIEW_STATES } from '#domain/contracts/filing.ts';
import { email } from '#domain/input/email.ts';
import type { Whose } from '#projections/contracts/list-contracts.ts';
import { listCsv } from '../contracts/csv/list-csv.ts';
import { contractsPage } from '../contracts/list-page.ts';
import { listFilters, liveListFields } from '../contracts/list-query.ts';
import { contractSummary } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { listReply } from '../http/schemas.ts';
import { supervisedBrokerage } from './supervised-brokerage.ts';

const tags = ['Brokerages'];

const filesQuery = listFilters.extend({
  agent: email().optional(),
  review: z
    .enum([...REVIEW_STATES, 'needed'], 'review must be none, outdated, current or needed')
    .optional()
    .describe('`needed` is none or outdated'),
});

const exportQuery = filesQuery.omit({ limit: true, cursor: true });

export function brokerageListRoutes(api: Api, deps: Dependencies): void {
  async function whoseFiles({ agent, review }: z.output<typeof exportQuery>, caller: string): Promise<Whose> {
    const { id } = await supervisedBrokerage(deps, caller);
    const reviews = review === 'needed' ? (['none', 'outdated'] as const) : review && [review];
    return { brokerage: id, ofAgent: agent, reviews };
  }

  api.get(
    '/brokerage/contracts',
    {
      config: { key: 'read', brokerageKey: true },
      schema: {
        tags,
        summary: "The brokerage's contracts, for its brokers",
        querystring: filesQuery.extend(liveListFields),
        response: { 200: listReply(contractSummary) },
      },
    },
    async ({ query, caller }) => {
      const whose = await whoseFiles(query, caller.email);
      return contractsPage(deps, { ...query, whose });
    },
  );

  api.get(
    '/brokerage/contracts/export',
    {
      config: { key: 'read', brokerageKey: true },
      schema: { tags, summary: "The brokerage's contracts, as CSV", querystring: exportQuery },
    },
    async ({ query, caller }, reply) => {
      const whose = await whoseFiles(query, caller.email);
      return sendCsv(reply, 'brokerage-contracts.csv', await listCsv(deps, { ...query, whose }));
    },
  );
}
