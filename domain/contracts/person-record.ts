import { type Contact, PARTY_ROLES, type Party, type PartyRole } from './party.ts';
import { may, type Relation, seesContactOf } from './rights.ts';

export interface PersonRecord extends Contact {
  person_id: string;
  role: PartyRole;
  label: string | null;
  /** These two are absent for those who may not read them. */
  reminders?: boolean;
  updates_steps?: boolean;
}

/** In the order of the cards, and within a role in that of joining. */
export function peopleSeenBy(relation: Relation, parties: readonly Party[]): PersonRecord[] {
  return parties
    .toSorted((one, other) => PARTY_ROLES.indexOf(one.role) - PARTY_ROLES.indexOf(other.role))
    .map(({ id, role, label = null, name, email, phone, muted = false, updatesSteps = false }) => ({
      person_id: id,
      role,
      label,
      name,
      ...(seesContactOf(relation, role) ? { email, phone } : { email: null, phone: null }),
      ...(may(relation, 'internal') && { reminders: !muted, updates_steps: updatesSteps }),
    }));
}
