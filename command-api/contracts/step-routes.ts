import { randomUUID } from 'node:crypto';
import { previewEdit } from '#domain/contract/edit/preview-edit.ts';
import { contractEditInput } from '#domain/contract/input.ts';
import { stepsInput } from '#domain/contract/revise-steps/input.ts';
import { reviseSteps } from '#domain/contract/revise-steps/revise-steps.ts';
import type { Api } from '../http/api.ts';
import { unlessRefused } from '../http/refusals.ts';
import type { Services } from '../services.ts';
import { openContract } from './access.ts';
import { changeContract } from './change-contract.ts';
import { contractAt } from './past.ts';
import { offersReply, savedReply } from './schemas.ts';

const tags = ['Contracts'];

export function stepRoutes(api: Api, services: Services): void {
  const { contracts, clock } = services;

  api.put(
    '/contract/steps',
    {
      schema: {
        tags,
        summary: "Add, rename, reorder, retime and remove a contract's steps",
        body: stepsInput,
        response: { 200: savedReply },
      },
    },
    (request) =>
      changeContract(services, request, request.body.contract_id, async (contract, context) => {
        const base = await contractAt(contracts, contract, { version: request.body.version });
        return reviseSteps(contract, { input: request.body, base }, context);
      }),
  );

  api.post(
    '/contract/preview',
    {
      schema: {
        tags,
        summary: 'The other due dates that an edit calls for. It saves nothing',
        description: 'Takes the body of `PATCH /contract`. To take an offer, send its date with the edit.',
        body: contractEditInput,
        response: { 200: offersReply },
      },
    },
    async ({ body: edit, caller: { email } }) => {
      const { contract, team } = await openContract(services, edit.contract_id, email, 'edit');
      const base = await contractAt(contracts, contract, { version: edit.version });
      const { offers } = unlessRefused(
        previewEdit(contract, { edit, base }, { email, team, now: clock(), newId: randomUUID }),
      );
      return {
        offers: contract.steps.flatMap(({ id, title }) =>
          offers
            .filter(({ stepId }) => stepId === id)
            .map(({ before, after, explanation }) => ({ step_id: id, title, before, after, explanation })),
        ),
      };
    },
  );
}
