import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { reassignInput, releaseInput, reviewInput } from '#domain/brokerage/input.ts';
import type { Contract } from '#domain/contract/contract.ts';
import type { ContractChange } from '#domain/contract/evolve.ts';
import { REVIEW_STATES } from '#domain/contract/filing.ts';
import { contractId } from '#domain/contract/input.ts';
import {
  reassignContract,
  releaseContract,
  restoreContract,
  reviewContract,
  type Supervision,
} from '#domain/contract/supervise.ts';
import type { Decision } from '#domain/decision.ts';
import { email } from '#domain/input/email.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { listContracts, type Whose } from '#projections/contract-lists/list-contracts.ts';
import { changeContract } from '../contracts/change-contract.ts';
import { listFilters } from '../contracts/list-query.ts';
import { contractAt } from '../contracts/past.ts';
import { contractSummary, type Saved, savedReply } from '../contracts/schemas.ts';
import type { Api } from '../http/api.ts';
import { sendCsv } from '../http/csv.ts';
import { toList } from '../http/paging.ts';
import { listReply } from '../http/schemas.ts';
import type { Services } from '../services.ts';
import { listCsv } from '../takeout/list-csv.ts';
import { ownBrokerage } from './as-broker.ts';

const tags = ['Brokerages'];
const response = { 200: savedReply };

const filesQuery = listFilters.extend({
  agent: email().optional(),
  review: z
    .enum([...REVIEW_STATES, 'needed'], 'review must be none, outdated, current or needed')
    .optional()
    .describe('`needed` is none or outdated'),
});

const exportQuery = filesQuery.omit({ limit: true, cursor: true });

type Decide = (
  contract: Contract,
  context: Supervision,
) => Decision<ContractChange> | Promise<Decision<ContractChange>>;

export function fileRoutes(api: Api, services: Services): void {
  const { db, contracts, brokerages, clock } = services;

  const supervise = (request: FastifyRequest, id: string, decide: Decide): Promise<Saved> =>
    changeContract(
      services,
      request,
      id,
      async (contract, context) =>
        decide(contract, { ...context, brokerage: await brokerageOf(brokerages, contract) }),
      {
        inOwnName: true,
      },
    );

  async function whoseFiles({ agent, review }: z.output<typeof exportQuery>, caller: string): Promise<Whose> {
    const { id } = await ownBrokerage(services, caller);
    const reviews = review === 'needed' ? (['none', 'outdated'] as const) : review && [review];
    return { brokerage: id, ofAgent: agent, reviews };
  }

  api.get(
    '/brokerage/contracts',
    {
      schema: {
        tags,
        summary: "The brokerage's contracts, for its brokers",
        querystring: filesQuery,
        response: { 200: listReply(contractSummary) },
      },
    },
    async ({ query, caller }) => {
      const whose = await whoseFiles(query, caller.email);
      return toList(await listContracts(db, { ...query, whose, now: clock() }));
    },
  );

  api.get(
    '/brokerage/contracts/export',
    { schema: { tags, summary: "The brokerage's contracts, as CSV", querystring: exportQuery } },
    async ({ query, caller }, reply) => {
      const whose = await whoseFiles(query, caller.email);
      return sendCsv(reply, 'brokerage-contracts.csv', await listCsv(services, { ...query, whose }));
    },
  );

  api.post(
    '/contract/review',
    { schema: { tags, summary: "Sign off a broker's review", body: reviewInput, response } },
    (request) =>
      supervise(request, request.body.contract_id, async (contract, context) => {
        const seen = await contractAt(contracts, contract, { version: request.body.version });
        return reviewContract(contract, { note: request.body.note, seen }, context);
      }),
  );

  api.post(
    '/contract/reassign',
    { schema: { tags, summary: 'Give a contract to another member', body: reassignInput, response } },
    (request) => {
      const { contract_id, agent_email: agentEmail, reason } = request.body;
      return supervise(request, contract_id, (contract, context) =>
        reassignContract(contract, { agentEmail, reason }, context),
      );
    },
  );

  api.post(
    '/contract/release',
    {
      schema: {
        tags,
        summary: 'Let a contract leave the brokerage with its agent',
        body: releaseInput,
        response,
      },
    },
    (request) =>
      supervise(request, request.body.contract_id, (contract, context) =>
        releaseContract(contract, request.body.reason, context),
      ),
  );

  api.post(
    '/contract/restore',
    {
      schema: {
        tags: ['Contracts'],
        summary: 'Bring back a deleted contract',
        body: z.object({ contract_id: contractId }),
        response,
      },
    },
    (request) => supervise(request, request.body.contract_id, restoreContract),
  );
}
