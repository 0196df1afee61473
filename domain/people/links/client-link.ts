import { addDays, type CalendarDate } from '../../calendar/dates.ts';
import type { ClientLink, Lapse } from '../../contracts/activity/link.ts';
import { type Contract, closingDateOf, saleClosedOn } from '../../contracts/contract.ts';
import type { Party } from '../../contracts/party.ts';
import { may, relationOfRole } from '../../contracts/rights.ts';
import { tenureOf } from '../../contracts/tenure.ts';
import type { Account } from '../../identity/account.ts';
import type { Roster } from '../../teams/roster.ts';
import { hasOutlivedAccess } from './shown.ts';

/** Long enough to fetch the closing papers, and short enough that an old e-mail opens nothing. */
export const DAYS_AFTER_END = 30;

export const LINK_STATUSES = ['none', 'active', 'revoked', 'expired'] as const;
type LinkStatus = (typeof LINK_STATUSES)[number];

/** The last day, at the property, on which the contract's links open. It follows the closing date. */
export function lastDayOfLinks(contract: Contract): CalendarDate {
  const end = contract.cancellation?.cancelledOn ?? saleClosedOn(contract) ?? closingDateOf(contract);
  return addDays(end, DAYS_AFTER_END);
}

export function canHaveLink({ role }: Pick<Party, 'role'>): boolean {
  return may(relationOfRole(role), 'view');
}

export interface LinkFacts {
  contract: Contract;
  /** The account of the contract's agent. */
  account: Pick<Account, 'team' | 'teamVersion' | 'teamHistory'>;
  /** Set only for a finished file. */
  brokerage: Roster | null;
  /** The ids of the links that the restore of a backup ended. */
  endedByRestore: readonly string[];
  /** In the property's time zone. */
  today: CalendarDate;
}

function statusBeforeLapse({ contract, today }: LinkFacts, party: Party, link: ClientLink): LinkStatus {
  if (contract.archive) return 'none';
  // A revocation applies to the person, so it survives deleting and restoring the contract.
  if (link.revoked) return link.email === party.email ? 'revoked' : 'none';
  if (link.tenure !== tenureOf(party)) return 'none';
  return today > lastDayOfLinks(contract) ? 'expired' : 'active';
}

/** Why an otherwise active link has lapsed, or null if it has not. */
export function lapseOf(facts: LinkFacts, party: Party, link: ClientLink | undefined): Lapse | null {
  if (!link || statusBeforeLapse(facts, party, link) !== 'active') return null;
  if (facts.endedByRestore.includes(link.id)) return 'restore';
  return hasOutlivedAccess(link, facts.contract, facts.account.teamHistory) ? 'access' : null;
}

/** The status is derived on every use, so no command has to remember to end a link. */
export function linkStatusOf(facts: LinkFacts, party: Party, link: ClientLink | undefined): LinkStatus {
  return !link || lapseOf(facts, party, link) ? 'none' : statusBeforeLapse(facts, party, link);
}

/** Whether the team must pass on a replacement link: it could not be mailed, and nobody has copied it. */
export function needsPassingOn(facts: LinkFacts, party: Party, link: ClientLink | undefined): boolean {
  if (!link?.replaces || link.shownTo.length > 0) return false;
  return linkStatusOf(facts, party, link) === 'active' && (!party.email || Boolean(link.invitation?.error));
}
