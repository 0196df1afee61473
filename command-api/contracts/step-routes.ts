import { randomUUID } from 'node:crypto';
import type { FastifyRequest } from 'fastify';
import type { Contract } from '#domain/contracts/contract.ts';
import { previewEdit } from '#domain/contracts/edit/preview-edit.ts';
import { applyChange } from '#domain/contracts/evolve.ts';
import { contractEditInput, stepStatusInput } from '#domain/contracts/input.ts';
import { type StepDefinition, stepsInput } from '#domain/contracts/revise-steps/input.ts';
import { reviseSteps } from '#domain/contracts/revise-steps/revise-steps.ts';
import { updateStepStatus } from '#domain/contracts/update-step-status.ts';
import { contractAt } from '#projections/contracts/past-versions.ts';
import { unlessRefused } from '#workers/errors.ts';
import type { Dependencies } from '../dependencies.ts';
import type { Api, SentField } from '../http/api.ts';
import { valueAt } from '../http/read-only.ts';
import { openContract } from './access.ts';
import { changeContract } from './change-contract.ts';
import { decideEdit } from './decide-edit.ts';
import { offersReply, savedReply } from './schemas.ts';
import { refuseUnapplied, TAKES_CONTRACT } from './sent-back.ts';

const tags = ['Contracts'];

/** A new step may be a copy of another and still carry these fields. They are recomputed. */
const COUNTED = ['step', 'date_cause', 'pinned', 'explanation'];

/** The fields that must be unchanged: the read-only ones, and two that are read-only for some steps. */
function mustHold({ sent }: FastifyRequest, steps: readonly StepDefinition[], base: Contract): SentField[] {
  const isNew = (index = ''): boolean => !base.steps.some(({ id }) => id === steps[Number(index)]?.step_id);
  const conditional = steps
    .flatMap((_, index) => ['role', 'due_date'].map((name) => ['steps', `${index}`, name]))
    .map((path) => ({ path, value: valueAt(sent.body, path) }));
  return [
    ...sent.readOnly.filter(({ path: [, index, name = ''] }) => !(COUNTED.includes(name) && isNew(index))),
    ...conditional.filter(({ value }) => value),
  ];
}

export function stepRoutes(api: Api, deps: Dependencies): void {
  const { contracts, clock } = deps;

  api.patch(
    '/contract/step',
    {
      config: { key: 'write' },
      schema: {
        tags,
        summary: "Set a step's status (UpdateStepStatus)",
        description:
          "Completing the last open step closes the contract, and opening a step again reopens it and clears the step's completion day. A cancelled contract stays cancelled. No due date moves: `POST /contract/preview` gives those that a completion day calls for.",
        body: stepStatusInput,
        response: { 200: savedReply },
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, async (contract, context) => {
        const base = await contractAt(contracts, contract, { version: request.body.version });
        return updateStepStatus(contract, { update: request.body, base }, context);
      }),
  );

  api.put(
    '/contract/steps',
    {
      config: { ...TAKES_CONTRACT, key: 'write' },
      schema: {
        tags,
        summary: "Add, rename, reorder, retime and remove a contract's steps",
        body: stepsInput,
        response: { 200: savedReply },
      },
    },
    (request) =>
      changeContract(deps, request, request.body.contract_id, async (contract, context) => {
        const base = await contractAt(contracts, contract, { version: request.body.version });
        const decision = reviseSteps(contract, { input: request.body, base }, context);
        if (!decision.ok) return decision;
        const versions = [contract, base, decision.events.reduce(applyChange, contract)];
        const { steps } = request.body;
        const fields = mustHold(request, steps, base ?? contract);
        return (await refuseUnapplied(deps, request, { versions, steps, fields })) ?? decision;
      }),
  );

  api.post(
    '/contract/preview',
    {
      config: { ...TAKES_CONTRACT, key: 'read' },
      schema: {
        tags,
        summary: 'The other due dates that an edit calls for. It saves nothing',
        description: 'Takes the body of `PATCH /contract`. To take an offer, send its date with the edit.',
        body: contractEditInput,
        response: { 200: offersReply },
      },
    },
    async (request) => {
      const {
        body: edit,
        caller: { email },
      } = request;
      const { contract, team, brokerage } = await openContract(
        deps,
        edit.contract_id,
        request.caller,
        'edit',
      );
      const base = await contractAt(contracts, contract, { version: edit.version });
      const context = { email, team, brokerage, now: clock(), newId: randomUUID };
      unlessRefused(await decideEdit(deps, request, contract, context));
      const { offers } = unlessRefused(previewEdit(contract, { edit, base }, context));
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
