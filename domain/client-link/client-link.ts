import { addDays, type CalendarDate, type Instant } from '../calendar/dates.ts';
import { type Contract, closingDateOf, saleClosedOn } from '../contract/contract.ts';
import type { Party } from '../contract/party.ts';
import { tenureOf } from '../contract/people/tenure.ts';
import { may, relationOfRole } from '../contract/rights.ts';

/** Long enough to fetch the closing papers, and short enough that an old e-mail opens nothing. */
export const DAYS_AFTER_END = 30;

/** The latest link that a party was given. Its secret is in a table of its own: `id` opens nothing. */
export interface ClientLink {
  id: string;
  /** The party's tenure and address when it was given. */
  tenure: number;
  email: string | null;
  revoked: boolean;
  /** The latest mail that carried it as an invitation. `error` is null when that was sent. */
  invitation: { id: string; at: Instant; error: string | null } | null;
}

export const LINK_STATUSES = ['none', 'active', 'revoked', 'expired'] as const;
export type LinkStatus = (typeof LINK_STATUSES)[number];

/** The last day, at the property, on which the contract's links open. It follows the closing date. */
export function lastDayOfLinks(contract: Contract): CalendarDate {
  const end = contract.cancellation?.cancelledOn ?? saleClosedOn(contract) ?? closingDateOf(contract);
  return addDays(end, DAYS_AFTER_END);
}

export function canHaveLink({ role }: Pick<Party, 'role'>): boolean {
  return may(relationOfRole(role), 'view');
}

/** Nothing has to remember to end a link: it works only while all of this holds. */
export function linkStatusOf(
  contract: Contract,
  party: Party,
  link: ClientLink | undefined,
  today: CalendarDate,
): LinkStatus {
  if (contract.archive || !link) return 'none';
  // A revocation is about a person, and outlasts the deletion and restoring of their contract.
  if (link.revoked) return link.email === party.email ? 'revoked' : 'none';
  if (link.tenure !== tenureOf(party)) return 'none';
  return today > lastDayOfLinks(contract) ? 'expired' : 'active';
}
