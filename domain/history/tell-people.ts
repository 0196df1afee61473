import type { Contract } from '../contracts/contract.ts';
import type { Party } from '../contracts/party.ts';
import { nameParty } from '../people/name-party.ts';
import { formatPhone } from '../phone.ts';

export function describeParty(party: Party): string {
  return `${nameParty(party)}${party.phone ? `, phone ${formatPhone(party.phone)}` : ''}`;
}

export function partyOf({ parties }: Contract, partyId: string): Party {
  const party = parties.find(({ id }) => id === partyId);
  if (!party) throw new Error(`The contract has no party ${partyId}.`);
  return party;
}
