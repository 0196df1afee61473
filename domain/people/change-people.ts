import type { CommandContext } from '../contracts/command-context.ts';
import type { Contract } from '../contracts/contract.ts';
import { differing } from '../contracts/edit/differing.ts';
import type { ContractChange } from '../contracts/evolve.ts';
import {
  CONTACT_PARTS,
  hasFixedCard,
  isBlank,
  MAX_PEOPLE,
  type Party,
  ROLE_LABELS,
  TOO_MANY_PEOPLE,
} from '../contracts/party.ts';
import { refuseEdit } from '../contracts/rights.ts';
import { accept, type Decision, type Refused, refuse, refuseField } from '../decision.ts';
import { mergeEdit } from '../input/was.ts';
import type { NewPerson, PersonEdit } from './input.ts';

export const NO_SUCH_PERSON = refuse('not-found', 'This person is no longer on the contract');

const LABELS = { role: 'Role', label: 'Description', name: 'Name', email: 'Email', phone: 'Phone' };

function refuseParty(party: Party, others: readonly Party[]): Refused | undefined {
  if (isBlank(party)) return refuseField('name', 'Please enter a name, an email or a phone');
  if (!hasFixedCard(party.role)) return undefined;
  if (party.label) return refuseField('label', `The ${ROLE_LABELS[party.role]} card takes no description`);
  if (!others.some(({ role }) => role === party.role)) return undefined;
  return refuseField('role', `This contract already has its ${ROLE_LABELS[party.role]}`, 'conflict');
}

function setSwitches(
  party: Party,
  others: readonly Party[],
  { reminders, updates_steps: allowed }: Pick<NewPerson, 'reminders' | 'updates_steps'>,
): Decision<ContractChange> {
  if (allowed && party.role !== 'other_agent')
    return refuseField('updates_steps', "Only the other side's agent can be allowed to update steps");
  const events: ContractChange[] = [];
  if (reminders !== undefined) {
    // Mail goes to an address, so parties who share an address share its switch.
    const sharing = [party, ...others.filter(({ email }) => email && email === party.email)];
    for (const { id: partyId, muted = false } of sharing)
      if (muted === reminders)
        events.push({ type: 'PartyRemindersSwitched', data: { partyId, on: reminders } });
  }
  const updatesSteps = party.role === 'other_agent' && (allowed ?? party.updatesSteps ?? false);
  if (updatesSteps !== (party.updatesSteps ?? false))
    events.push({ type: 'StepUpdatesSwitched', data: { partyId: party.id, on: updatesSteps } });
  return accept(...events);
}

export function addPerson(
  contract: Contract,
  input: NewPerson,
  context: CommandContext,
): Decision<ContractChange> {
  const { role, label, name = null, email = null, phone = null } = input;
  const party: Party = { id: context.newId(), role, name, email, phone, ...(label && { label }) };
  const refused = refuseEdit(contract, context) ?? refuseParty(party, contract.parties);
  if (refused) return refused;
  if (contract.parties.length >= MAX_PEOPLE) return TOO_MANY_PEOPLE;
  const switched = setSwitches(party, contract.parties, input);
  return switched.ok ? accept({ type: 'PartyAdded', data: party }, ...switched.events) : switched;
}

export function editPerson(
  contract: Contract,
  edit: PersonEdit,
  context: CommandContext,
): Decision<ContractChange> {
  const party = contract.parties.find(({ id }) => id === edit.person_id);
  const denied = refuseEdit(contract, context);
  if (denied || !party) return denied ?? NO_SUCH_PERSON;

  const stored = { label: null, ...party };
  const merge = mergeEdit(LABELS, edit, stored);
  if (!merge.ok) return merge;
  const changes = differing(['role', 'label', ...CONTACT_PARTS], merge.merged, stored);
  // A fixed card is also three fields of the contract, whose history must not be split between two roles.
  if (changes.role && (hasFixedCard(changes.role) || hasFixedCard(party.role)))
    return refuseField('role', 'To give this person that role, remove them and add them again');
  const edited = { ...party, ...changes };
  const others = contract.parties.filter((other) => other !== party);
  const refused = refuseParty(edited, others);
  if (refused) return refused;

  const switched = setSwitches(edited, others, edit);
  if (!switched.ok || Object.keys(changes).length === 0) return switched;
  return accept({ type: 'PartyUpdated', data: { partyId: party.id, ...changes } }, ...switched.events);
}

export function removePerson(
  contract: Contract,
  partyId: string,
  context: CommandContext,
): Decision<ContractChange> {
  const refused = refuseEdit(contract, context);
  if (refused) return refused;
  if (!contract.parties.some(({ id }) => id === partyId)) return accept();
  return accept({ type: 'PartyRemoved', data: { partyId } });
}
