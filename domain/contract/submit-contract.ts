import { fold } from '../aggregate.ts';
import { accept, type Decision, type Refused } from '../decision.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { type CreateContract, createContract } from './create-contract.ts';
import { editContract } from './edit/edit-contract.ts';
import type { ContractEvent } from './events.ts';
import { contractAggregate } from './evolve.ts';
import type { StepEdit } from './input.ts';

export interface SubmitContract extends CreateContract {
  /** Laid over the steps that the plan gives. */
  steps?: StepEdit[] | undefined;
}

/** The contract as the caller's events would leave it. */
export function contractAfter(
  existing: Contract | null,
  events: readonly ContractEvent[],
  { email, now }: CommandContext,
): Contract | null {
  const recorded = events.map((event, index) => ({
    ...event,
    version: (existing?.version ?? 0) + index + 1,
    actor: { kind: 'user', email } as const,
    recordedAt: now,
  }));
  return fold(contractAggregate, recorded, existing);
}

export function submitContract(
  existing: Contract | null,
  command: SubmitContract,
  context: CommandContext,
): Decision<ContractEvent> | Refused {
  const created = createContract(existing, command, context);
  if (!created.ok || existing) return created;
  const contract = contractAfter(null, created.events, context);
  if (!contract || !command.steps) return created;
  const edit = { contract_id: contract.id, steps: command.steps };
  const edited = editContract(contract, { edit, base: contract }, context);
  return edited.ok ? accept(...created.events, ...edited.events) : edited;
}
