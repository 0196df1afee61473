import {
  cancelContract,
  cancelInput,
  reinstateContract,
  reinstateInput,
} from '#domain/contract/cancel-contract.ts';
import type { Api } from '../http/api.ts';
import type { Services } from '../services.ts';
import { changeContract } from './change-contract.ts';
import { savedReply } from './schemas.ts';

const tags = ['Contracts'];
const response = { 200: savedReply };

export function cancellationRoutes(api: Api, services: Services): void {
  api.post(
    '/contract/cancel',
    {
      schema: {
        tags,
        summary: 'Cancel a contract, or correct its cancellation',
        body: cancelInput,
        response,
      },
    },
    (request) =>
      changeContract(services, request, request.body.contract_id, (contract, context) =>
        cancelContract(contract, request.body, context),
      ),
  );

  api.post(
    '/contract/reinstate',
    { schema: { tags, summary: 'Reinstate a cancelled contract', body: reinstateInput, response } },
    (request) =>
      changeContract(services, request, request.body.contract_id, (contract, context) =>
        reinstateContract(contract, request.body.reason, context),
      ),
  );
}
