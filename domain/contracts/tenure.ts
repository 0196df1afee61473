import type { Party } from './party.ts';

export const tenureOf = ({ tenure = 0 }: Party): number => tenure;

/** Invalidates the party's links, even if the change that caused this is later undone. */
export const inNewTenure = (party: Party): Party => ({ ...party, tenure: tenureOf(party) + 1 });

/** A person is identified by their e-mail address or, without one, by their name and phone. */
function isSamePerson(before: Party, after: Party): boolean {
  if (before.email !== null) return before.email === after.email;
  return (before.name ?? after.name) === after.name && (before.phone ?? after.phone) === after.phone;
}

export function partiesWith(parties: readonly Party[], partyId: string, changes: Partial<Party>): Party[] {
  return parties.map((party) => {
    if (party.id !== partyId) return party;
    const changed = { ...party, ...changes };
    return isSamePerson(party, changed) ? changed : inNewTenure(changed);
  });
}
