import type { CommandContext } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import type { ContractChange } from '../contracts/evolve.ts';
import { isShutOut, refuseEdit } from '../contracts/rights.ts';
import { accept, type Decision } from '../decision.ts';

/** Ends the access that an address has as a party. Access as a team member is unaffected. */
export function shutOut(contract: Contract, email: string): Decision<ContractChange> {
  const hasCard = contract.parties.some((party) => party.email === email && party.role !== 'txn_coordinator');
  return hasCard && !isShutOut(contract, email)
    ? accept({ type: 'AddressShutOut', data: { email } })
    : accept();
}

/** Only the team can readmit: the owner of a mistyped address must not let themselves back in. */
export function readmit(
  contract: Contract,
  email: string,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  return isShutOut(contract, email) ? accept({ type: 'AddressReadmitted', data: { email } }) : accept();
}
