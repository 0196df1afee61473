import type { Contact, Party } from '../contracts/party.ts';
import { ROLE_LABELS } from '../contracts/party.ts';

/** `Ann Lee (ann@example.com)`, or as much of it as is known. */
export function nameAndAddress({ name, email }: Pick<Contact, 'name' | 'email'>): string | null {
  return name && email ? `${name} (${email})` : (name ?? email);
}

/** `the inspector Ann Lee (ann@example.com)` */
export function nameParty(party: Party): string {
  const role = party.role === 'hoa' ? ROLE_LABELS.hoa : ROLE_LABELS[party.role].toLowerCase();
  return [`the ${role}`, party.label && `(${party.label})`, nameAndAddress(party)].filter(Boolean).join(' ');
}
