import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { accept, type Decision } from '../decision.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import type { ContractChange } from './evolve.ts';
import { may, type Relation, refuseEdit } from './rights.ts';

/** Whether the team has switched off this contract's mail to an address. Team members cannot be muted. */
export function isMuted({ clientReminders, parties }: Contract, email: string, relation: Relation): boolean {
  if (may(relation, 'internal')) return false;
  return !clientReminders || parties.some((party) => party.email === email && party.muted);
}

/** The day on which an outsider's address was added. The team has the rest of it to check the address and introduce itself. */
export function quietDayOf(contract: Contract, email: string, relation: Relation): CalendarDate | null {
  const added = contract.addressesAdded.find((each) => each.email === email);
  return added && !may(relation, 'internal') ? todayAt(added.at, contract.property.timeZone) : null;
}

export function switchClientReminders(
  contract: Contract,
  on: boolean,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  return on === contract.clientReminders
    ? accept()
    : accept({ type: 'ClientRemindersSwitched', data: { on } });
}
