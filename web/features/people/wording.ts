import { labelOf, type PartyRole } from '#domain/contracts/party.ts';
import type { PersonRecord } from '#domain/contracts/person-record.ts';
import { relationOfRole } from '#domain/contracts/rights.ts';

export const nameOf = (person: PersonRecord): string => person.name ?? person.email ?? labelOf(person);

/** Describes what a role can see. It is shown before a person is added. */
export function accessOf(role: PartyRole): string {
  const relation = relationOfRole(role);
  if (relation === 'stranger') return "Only a card. Access comes from the agent's team.";
  return relation === 'party'
    ? 'Sees only the steps and documents that are for everyone, and no internal note.'
    : `Sees the steps and documents for everyone and for the ${relation}s, but no internal note.`;
}
