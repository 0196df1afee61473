import {
  cancelContract,
  cancelInput,
  reinstateContract,
  reinstateInput,
  type Since,
} from '#domain/contracts/cancel-contract.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api } from '../http/api.ts';
import { changeContract } from './change-contract.ts';
import { savedReply } from './schemas.ts';

const tags = ['Contracts'];
const response = { 200: savedReply };

export function cancellationRoutes(api: Api, deps: Dependencies): void {
  async function since({ id, version: current }: Contract, version?: number): Promise<Since | undefined> {
    if (version === undefined || version === current) return undefined;
    return { version, events: (await deps.contracts.events(id)).slice(version, current) };
  }

  api.post(
    '/contract/cancel',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: 'Cancel a contract, or correct its cancellation',
        body: cancelInput,
        response,
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, async (contract, context) =>
        cancelContract(contract, request.body, context, await since(contract, request.body.version)),
      ),
  );

  api.post(
    '/contract/reinstate',
    {
      config: { key: 'write' },
      schema: { tags, summary: 'Reinstate a cancelled contract', body: reinstateInput, response },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, async (contract, context) =>
        reinstateContract(
          contract,
          request.body.reason,
          context,
          await since(contract, request.body.version),
        ),
      ),
  );
}
