import type { Contract } from '../contracts/contract.ts';
import { type Contact, type Party, ROLE_LABELS } from '../contracts/party.ts';
import { formatPhone } from '../phone.ts';

/** `Ann Lee (ann@example.com)`, or as much of it as is known. */
export function nameAndAddress({ name, email }: Pick<Contact, 'name' | 'email'>): string | null {
  return name && email ? `${name} (${email})` : (name ?? email);
}

/** `the inspector Ann Lee (ann@example.com)` */
export function nameParty(party: Party): string {
  const role = party.role === 'hoa' ? ROLE_LABELS.hoa : ROLE_LABELS[party.role].toLowerCase();
  return [`the ${role}`, party.label && `(${party.label})`, nameAndAddress(party)].filter(Boolean).join(' ');
}

export function describeParty(party: Party): string {
  return `${nameParty(party)}${party.phone ? `, phone ${formatPhone(party.phone)}` : ''}`;
}

export function partyOf({ parties }: Contract, partyId: string): Party {
  const party = parties.find(({ id }) => id === partyId);
  if (!party) throw new Error(`The contract has no party ${partyId}.`);
  return party;
}
