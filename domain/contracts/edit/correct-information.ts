import { centsOrNull } from '../../money.ts';
import type { TimeZone } from '../../places/time-zones.ts';
import { suggestZone } from '../../places/zip-zones.ts';
import { formerClients } from '../audience.ts';
import type { Contract, Property } from '../contract.ts';
import type { ContractChange } from '../evolve.ts';
import { CONTACT_PARTS, type Contact, EDITABLE_CARDS, isBlank } from '../party.ts';
import { differing } from './differing.ts';
import type { FieldChanges } from './intent.ts';

const PROPERTY_PARTS = ['address', 'apartment', 'city', 'state', 'zipcode', 'timeZone'] as const;

/** A new state or ZIP code changes the time zone only if the state or the suggested zone changes. */
function zoneAfterMove(property: Property, { state, zipcode }: FieldChanges): TimeZone | undefined {
  const suggested = suggestZone(state ?? property.state, zipcode ?? property.zipcode);
  const movedState = state !== undefined && state !== property.state;
  return movedState || suggested !== suggestZone(property.state, property.zipcode) ? suggested : undefined;
}

export function correctProperty({ property }: Contract, changes: FieldChanges): ContractChange[] {
  const timeZone = changes.time_zone ?? zoneAfterMove(property, changes);
  const data = differing(PROPERTY_PARTS, { ...changes, timeZone }, property);
  return Object.keys(data).length > 0 ? [{ type: 'PropertyCorrected', data }] : [];
}

export function correctSalePrice(contract: Contract, { sale_price }: FieldChanges): ContractChange[] {
  if (sale_price === undefined) return [];
  const salePriceCents = centsOrNull(sale_price);
  return salePriceCents === contract.salePriceCents
    ? []
    : [{ type: 'SalePriceCorrected', data: { salePriceCents } }];
}

export function updateFileDetails(contract: Contract, changes: FieldChanges): ContractChange[] {
  const given = {
    earnestMoneyCents: changes.earnest_money === undefined ? undefined : centsOrNull(changes.earnest_money),
    mlsNumber: changes.mls_number,
    escrowNumber: changes.escrow_number,
  };
  const data = differing(['earnestMoneyCents', 'mlsNumber', 'escrowNumber'], given, contract);
  return Object.keys(data).length > 0 ? [{ type: 'FileDetailsUpdated', data }] : [];
}

export function correctSide(contract: Contract, { side }: FieldChanges): ContractChange[] {
  if (!side || side === contract.side) return [];
  return [{ type: 'SideCorrected', data: { side, clients: formerClients(contract.side, side) } }];
}

const NOBODY: Contact = { name: null, email: null, phone: null };

/** Filling a card adds its party, and emptying it removes them. */
export function updateParties(
  contract: Contract,
  changes: FieldChanges,
  newId: () => string,
): ContractChange[] {
  return EDITABLE_CARDS.flatMap((card): ContractChange[] => {
    const party = contract.parties.find(({ role }) => role === card.role);
    const given = { name: changes[card.name], email: changes[card.email], phone: changes[card.phone] };
    const contact = differing(CONTACT_PARTS, given, party ?? NOBODY);
    if (Object.keys(contact).length === 0) return [];
    if (!party)
      return [{ type: 'PartyAdded', data: { id: newId(), role: card.role, ...NOBODY, ...contact } }];
    if (isBlank({ ...party, ...contact })) return [{ type: 'PartyRemoved', data: { partyId: party.id } }];
    return [{ type: 'PartyUpdated', data: { partyId: party.id, ...contact } }];
  });
}
