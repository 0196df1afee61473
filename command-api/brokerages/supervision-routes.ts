import { z } from 'zod';
import { reassignInput, releaseInput, reviewInput } from '#domain/brokerages/input.ts';
import {
  reassignContract,
  releaseContract,
  restoreContract,
  reviewContract,
} from '#domain/brokerages/supervise.ts';
import { contractId } from '#domain/contracts/input.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { savedReply } from '../contracts/schemas.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { supervise } from './supervise.ts';

const tags = ['Brokerages'];
const response = { 200: savedReply };

export function supervisionRoutes(api: Api, deps: Dependencies): void {
  api.post(
    '/contract/review',
    {
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: "Sign off a broker's review", body: reviewInput, response },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, async (contract, context) => {
        const seen = await contractAt(deps.contracts, contract, { version: request.body.version });
        return reviewContract(contract, { note: request.body.note, seen }, context);
      }),
  );

  api.post(
    '/contract/reassign',
    {
      config: { key: 'write', brokerageKey: true },
      schema: { tags, summary: 'Give a contract to another member', body: reassignInput, response },
    },
    (request) => {
      const { contract_id, agent_email: agentEmail, reason } = request.body;
      return supervise(deps, request, contract_id, (contract, context) =>
        reassignContract(contract, { agentEmail, reason }, context),
      );
    },
  );

  api.post(
    '/contract/release',
    {
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags,
        summary: 'Let a contract leave the brokerage with its agent',
        body: releaseInput,
        response,
      },
    },
    (request) =>
      supervise(deps, request, request.body.contract_id, (contract, context) =>
        releaseContract(contract, request.body.reason, context),
      ),
  );

  api.post(
    '/contract/restore',
    {
      config: { key: 'write', brokerageKey: true },
      schema: {
        tags: ['Contracts'],
        summary: 'Bring back a deleted contract',
        body: z.object({ contract_id: contractId }),
        response,
      },
    },
    (request) => supervise(deps, request, request.body.contract_id, restoreContract),
  );
}
