import type { FastifyRequest } from 'fastify';
import type { CommandContext } from '#domain/contract/command-context.ts';
import type { Contract } from '#domain/contract/contract.ts';
import { editContract } from '#domain/contract/edit/edit-contract.ts';
import { applyChange, type ContractChange } from '#domain/contract/evolve.ts';
import type { ContractEdit } from '#domain/contract/input.ts';
import type { Decision } from '#domain/decision.ts';
import type { Services } from '../services.ts';
import { contractAt } from './past.ts';
import { refuseUnapplied } from './sent-back.ts';

/** What `PATCH /contract` does with its body, which its preview must refuse alike. */
export async function decideEdit(
  services: Services,
  request: FastifyRequest<{ Body: ContractEdit }>,
  contract: Contract,
  context: CommandContext,
): Promise<Decision<ContractChange>> {
  const { body: edit } = request;
  const base = await contractAt(services.contracts, contract, { version: edit.version });
  const decision = editContract(contract, { edit, base }, context);
  if (!decision.ok) return decision;
  const versions = [contract, base, decision.events.reduce(applyChange, contract)];
  // A number beside an id is not what finds the step, so it can only repeat the step's place.
  const numbers = (edit.steps ?? []).flatMap(({ step, step_id }, index) =>
    step && step_id ? [{ path: ['steps', `${index}`, 'step'], value: step }] : [],
  );
  const fields = [...request.sent.readOnly, ...numbers];
  return (await refuseUnapplied(services, request, { versions, steps: edit.steps, fields })) ?? decision;
}
