import type { Activity, ActivityEvent } from '../../contracts/activity/activity.ts';
import type { ClientLink, Lapse } from '../../contracts/activity/link.ts';
import type { Party } from '../../contracts/party.ts';
import { CONTRACT_DELETED, isShutOut, refuseEdit } from '../../contracts/rights.ts';
import { tenureOf } from '../../contracts/tenure.ts';
import { accept, type Decision, type Refused, refuse } from '../../decision.ts';
import type { Routed } from '../../mail-route.ts';
import {
  canHaveLink,
  DAYS_AFTER_END,
  type LinkFacts,
  lapseOf,
  lastDayOfLinks,
  linkStatusOf,
} from './client-link.ts';

export const NOT_THEIR_CONTRACT = refuse(
  'conflict',
  'The owner of this address says that the contract is not theirs. Please check the address',
);

interface GiveLink extends LinkFacts {
  party: Party;
  linkId: string;
  /** The member of the team who will see it. Null for a mail, which must not undo a revocation. */
  viewer: string | null;
}

function refuseLink({ contract, account, brokerage, today, party, viewer }: GiveLink): Refused | undefined {
  if (contract.archive) return CONTRACT_DELETED;
  if (!canHaveLink(party))
    return refuse('invalid', "A coordinator has no link. Their access comes from the agent's team");
  if (today > lastDayOfLinks(contract))
    return refuse('conflict', `Links stop working ${DAYS_AFTER_END} days after a contract ends`);
  if (isShutOut(contract, party.email)) return NOT_THEIR_CONTRACT;
  return viewer === null ? undefined : refuseEdit(contract, { email: viewer, team: account.team, brokerage });
}

/** A restore ends every link, but links are replaced and mailed only for pending contracts. */
export function owedReplacement(facts: LinkFacts, party: Party, link: ClientLink | undefined): Lapse | null {
  const lapse = lapseOf(facts, party, link);
  return lapse === 'restore' && facts.contract.status !== 'Pending' ? null : lapse;
}

/** An active link is reused, so that all of a party's e-mails lead to the same page. */
export function giveLink(activity: Activity, command: GiveLink): Decision<ActivityEvent> {
  const { contract, account, party, linkId, viewer } = command;
  const refused = refuseLink(command);
  if (refused) return refused;
  const latest = activity.links.get(party.id);
  // The party was loaded earlier and may be stale. A stale decision must not end a newer link.
  if (latest && latest.tenure > tenureOf(party))
    return refuse('conflict', 'This person has just been changed');

  const whose = { partyId: party.id, name: party.name, email: party.email };
  const shownTo =
    viewer === null
      ? null
      : { email: viewer, contractVersion: contract.version, teamVersion: account.teamVersion };
  const status = linkStatusOf(command, party, latest);
  if (latest && status === 'active') {
    if (!shownTo || latest.shownTo.some(({ email }) => email === viewer)) return accept();
    return accept({ type: 'LinkShown', data: { linkId: latest.id, ...whose, shownTo } });
  }
  if (status === 'revoked' && !shownTo) return refuse('forbidden', 'The team has revoked this link');
  const replaces = owedReplacement(command, party, latest);
  return accept({
    type: 'LinkGiven',
    data: { linkId, ...whose, tenure: tenureOf(party), shownTo, ...(replaces && { replaces }) },
  });
}

export function revokeLink(activity: Activity, party: Party): Decision<ActivityEvent> {
  const link = activity.links.get(party.id);
  if (!link || link.revoked || link.tenure !== tenureOf(party)) return accept();
  const { id: partyId, name, email } = party;
  return accept({ type: 'LinkRevoked', data: { linkId: link.id, partyId, name, email } });
}

interface InvitationOutcome extends Routed {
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
