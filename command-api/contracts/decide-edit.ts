import type { FastifyRequest } from 'fastify';
import type { CommandContext } from '#domain/contracts/command-context.ts';
import type { Contract } from '#domain/contracts/contract.ts';
import { editContract } from '#domain/contracts/edit/edit-contract.ts';
import { settleTwinDates } from '#domain/contracts/edit/twin-dates.ts';
import { applyChange, type ContractChange } from '#domain/contracts/evolve.ts';
import type { ContractEdit } from '#domain/contracts/input.ts';
import { refuseEdit } from '#domain/contracts/rights.ts';
import type { Decision } from '#domain/decision.ts';
import { contractAt, versionsOf } from '#projections/contracts/past-versions.ts';
import type { Dependencies } from '../dependencies.ts';
import { readAt, refuseUnapplied } from './sent-back.ts';

async function editIn(
  { contracts }: Dependencies,
  request: FastifyRequest<{ Body: ContractEdit }>,
  contract: Contract,
): Promise<ReturnType<typeof settleTwinDates>> {
  const { body: edit } = request;
  if (edit.version !== undefined || !edit.steps) return { ok: true, edit };
  return settleTwinDates(edit, contract, {
    versions: await versionsOf(contracts, contract),
    readAt: readAt(request),
  });
}

/** The decision of `PATCH /contract`, shared with its preview so that both refuse the same input. */
export async function decideEdit(
  deps: Dependencies,
  request: FastifyRequest<{ Body: ContractEdit }>,
  contract: Contract,
  context: CommandContext,
): Promise<Decision<ContractChange>> {
  const settled = await editIn(deps, request, contract);
  if (!settled.ok) return refuseEdit(contract, context) ?? settled;
  const { edit } = settled;
  const base = await contractAt(deps.contracts, contract, { version: edit.version });
  const decision = editContract(contract, { edit, base }, context);
  if (!decision.ok) return decision;
  const versions = [contract, base, decision.events.reduce(applyChange, contract)];
  // If a step has an id, its number is not used to find it, and is checked like a read-only field.
  const numbers = (edit.steps ?? []).flatMap(({ step, step_id }, index) =>
    step && step_id ? [{ path: ['steps', `${index}`, 'step'], value: step }] : [],
  );
  const fields = [...request.sent.readOnly, ...numbers];
  return (await refuseUnapplied(deps, request, { versions, steps: edit.steps, fields })) ?? decision;
}
