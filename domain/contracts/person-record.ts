import { type Contact, PARTY_ROLES, type Party, type PartyRole } from './party.ts';
import { may, type Relation, seesContactOf } from './rights.ts';

export interface PersonRecord extends Contact {
  person_id: string;
  role: PartyRole;
  label: string | null;
  /** These two are absent unless the viewer has the `internal` right. */
  reminders?: boolean;
  updates_steps?: boolean;
}

/** Sorted by role, and within a role by when they were added. */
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
