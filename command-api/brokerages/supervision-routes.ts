import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import { reassignInput, releaseInput, reviewInput } from '#domain/brokerages/input.ts';
import {
  reassignContract,
  releaseContract,
  restoreContract,
  reviewContract,
} from '#domain/brokerages/supervise.ts';
import type { Supervision } from '#domain/contracts/command-context.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { ContractChange } from '#domain/contracts/evolve.ts';
import { contractId } from '#domain/contracts/input.ts';
import type { Decision } from '#domain/decision.ts';
import { brokerageOf } from '#event-store/repositories.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { changeContract } from '../contracts/change-contract.ts';
import { type Saved, savedReply } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';

const tags = ['Brokerages'];
const response = { 200: savedReply };

type Decide = (
  contract: Contract,
  context: Supervision,
) => Decision<ContractChange> | Promise<Decision<ContractChange>>;

export function supervisionRoutes(api: Api, deps: Dependencies): void {
  const { contracts, brokerages } = deps;

  const supervise = (request: FastifyRequest, id: string, decide: Decide): Promise<Saved> =>
    changeContract(
      deps,
      request,
      id,
      async (contract, context) =>
        decide(contract, { ...context, brokerage: await brokerageOf(brokerages, contract) }),
      { inOwnName: true },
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
