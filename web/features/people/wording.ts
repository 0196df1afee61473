import { labelOf, type PartyRole, type Side } from '#domain/contract/party.ts';
import type { PersonRecord } from '#domain/contract/people/person-record.ts';
import { relationOfRole } from '#domain/contract/rights.ts';

export const nameOf = (person: PersonRecord): string => person.name ?? person.email ?? labelOf(person);

/** What someone in a role will see, said before they are added. */
export function accessOf(role: PartyRole, side: Side): string {
  const relation = relationOfRole(role, side);
  if (relation === 'stranger') return "Only a card. Access comes from the agent's team.";
  return relation === 'client'
    ? 'Your client: sees the steps and documents for everyone and for your side, but no internal note.'
    : 'Sees only the steps and documents that are for everyone, and no internal note.';
}
