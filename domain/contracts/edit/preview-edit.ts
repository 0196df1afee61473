import type { Refused } from '../../decision.ts';
import type { CommandContext } from '../command-context.ts';
import type { Contract } from '../contract.ts';
import { applyChange } from '../evolve.ts';
import { type Offer, recount } from '../schedule/recount.ts';
import { type EditContract, editContract } from './edit-contract.ts';

/** The other due dates that should move if this edit is saved. */
export function previewEdit(
  contract: Contract,
  command: EditContract,
  context: CommandContext,
): { ok: true; offers: Offer[] } | Refused {
  const decision = editContract(contract, command, context);
  return decision.ok
    ? { ok: true, offers: recount(contract, decision.events.reduce(applyChange, contract)) }
    : decision;
}
