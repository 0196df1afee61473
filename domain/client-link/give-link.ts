import type { Activity, ActivityEvent } from '../activity/activity.ts';
import type { CalendarDate } from '../calendar/dates.ts';
import type { Contract } from '../contract/contract.ts';
import type { Party } from '../contract/party.ts';
import { tenureOf } from '../contract/people/tenure.ts';
import { CONTRACT_DELETED } from '../contract/rights.ts';
import { accept, type Decision, refuse } from '../decision.ts';
import { canHaveLink, DAYS_AFTER_END, lastDayOfLinks, linkStatusOf } from './client-link.ts';

export interface GiveLink {
  contract: Contract;
  party: Party;
  /** At the property. */
  today: CalendarDate;
  linkId: string;
  /** A mail asks for a link by itself, and so must not undo a revocation. */
  automatic: boolean;
}

/** Someone whose link works keeps it, so that each e-mail they have leads to the same page. */
export function giveLink(activity: Activity, command: GiveLink): Decision<ActivityEvent> {
  const { contract, party, today, linkId, automatic } = command;
  if (contract.archive) return CONTRACT_DELETED;
  if (!canHaveLink(party))
    return refuse('invalid', "A coordinator has no link. Their access comes from the agent's team");
  if (today > lastDayOfLinks(contract))
    return refuse('conflict', `Links stop working ${DAYS_AFTER_END} days after a contract ends`);
  const latest = activity.links.get(party.id);
  // The contract is another stream, and was read earlier. What was decided on an old card must not end a new link.
  if (latest && latest.tenure > tenureOf(party))
    return refuse('conflict', 'This person has just been changed');
  const status = linkStatusOf(contract, party, latest, today);
  if (status === 'active') return accept();
  if (status === 'revoked' && automatic) return refuse('forbidden', 'The team has revoked this link');
  const { id: partyId, name, email } = party;
  return accept({ type: 'LinkGiven', data: { linkId, partyId, name, email, tenure: tenureOf(party) } });
}

export function revokeLink(activity: Activity, party: Party): Decision<ActivityEvent> {
  const link = activity.links.get(party.id);
  if (!link || link.revoked || link.tenure !== tenureOf(party)) return accept();
  const { id: partyId, name, email } = party;
  return accept({ type: 'LinkRevoked', data: { linkId: link.id, partyId, name, email } });
}

export interface InvitationOutcome {
  invitationId: string;
  linkId: string;
  partyId: string;
  email: string;
  /** Null when the mail was sent. */
  error: string | null;
}

export function recordInvitation(
  activity: Activity,
  { error, ...invitation }: InvitationOutcome,
): Decision<ActivityEvent> {
  if (activity.links.get(invitation.partyId)?.invitation?.id === invitation.invitationId) return accept();
  if (error === null) return accept({ type: 'LinkInvitationSent', data: invitation });
  return accept({ type: 'LinkInvitationFailed', data: { ...invitation, reason: error } });
}
