import type { Instant } from '../calendar/dates.ts';
import { wallClockAt } from '../calendar/wall-clock.ts';
import { type Activity, activityOf } from '../contracts/activity/activity.ts';
import { toAppointmentRecord } from '../contracts/appointment-record.ts';
import { attendedBy } from '../contracts/attendance.ts';
import { hasDatesToCome } from '../contracts/dates-needed.ts';
import { labelOf, type Party } from '../contracts/party.ts';
import { isShutOut, may, type Relation, relationOfRole, relationTo } from '../contracts/rights.ts';
import { toShownRecord } from '../contracts/shown-record.ts';
import type { Account } from '../identity/account.ts';
import {
  canHaveLink,
  DAYS_AFTER_END,
  type LinkFacts,
  lastDayOfLinks,
  linkStatusOf,
} from '../people/links/client-link.ts';
import { stopOf } from '../people/mail-stop.ts';
import { THE_AGENT } from './input.ts';
import type { ReaderView } from './merge/reader-view.ts';
import { stepsMeant } from './merge/steps-meant.ts';

/** All that writing a message depends on, as it is now. */
export interface MessageScene extends LinkFacts {
  activity: Activity;
  agentAccount: Account | null;
  sender: string;
  senderAccount: Account | null;
  /** The contract's addresses that want no e-mail from us at all. */
  unsubscribed: readonly string[];
  now: Instant;
}

export interface Reader {
  personId: string;
  name: string | null;
  email: string | null;
  /** What to call them in a sentence. */
  called: string;
  /** Absent for the agent. */
  party: Party | undefined;
  relation: Relation;
}

export function findReader(
  { contract, account, agentAccount }: MessageScene,
  personId: string,
): Reader | undefined {
  if (personId === THE_AGENT) {
    const { email } = contract.agent;
    const name = contract.agent.name ?? agentAccount?.name ?? null;
    return { personId, name, email, called: name ?? email, party: undefined, relation: 'agent' };
  }
  const party = contract.parties.find(({ id }) => id === personId);
  if (!party) return undefined;
  const { name, email, role } = party;
  const ofAddress = email ? relationTo(contract, email, account.team) : relationOfRole(role);
  // Someone on the team may lend a client their address, and then pass the message on.
  const relation = may(ofAddress, 'internal') && canHaveLink(party) ? relationOfRole(role) : ofAddress;
  return { personId, name, email, called: name ?? email ?? labelOf(party), party, relation };
}

/** Why nothing about the contract may be written for this reader, if so. */
export function whyNoAccess(
  { contract, activity }: MessageScene,
  { email, called, relation }: Reader,
): string | undefined {
  if (
    email &&
    !may(relation, 'internal') &&
    (isShutOut(contract, email) || activityOf(activity, email).stop === 'not-me')
  )
    return `The owner of ${email} says that the contract is not theirs. Please check the address`;
  return relation === 'stranger' ? `${called} is not on the agent's team, and so has no access` : undefined;
}

/** Why we may not mail this reader, if so. The team may still copy the text, and pass it on themselves. */
export function whyNoMail(
  { activity, agentAccount, unsubscribed }: MessageScene,
  { email, called }: Reader,
): string | undefined {
  if (!email) return `${called} has no e-mail address`;
  if (stopOf(activity, agentAccount, email)) return `${called} has stopped e-mail about this contract`;
  return unsubscribed.includes(email) ? `${called} has unsubscribed` : undefined;
}

/** The team logs in, so their link is the contract's page, which never ends. */
export function whyNoLink(scene: MessageScene, { party, relation }: Reader): string | null {
  if (!party || may(relation, 'internal')) return null;
  if (party.role === 'txn_coordinator') return 'A coordinator has no link';
  if (scene.today > lastDayOfLinks(scene.contract))
    return `Links stop working ${DAYS_AFTER_END} days after a contract ends`;
  const isRevoked = linkStatusOf(scene, party, scene.activity.links.get(party.id)) === 'revoked';
  return isRevoked ? 'Their link was revoked. Give them a new one under People' : null;
}

export function viewFor(scene: MessageScene, reader: Reader, stepId: string | null): ReaderView {
  const { contract, activity, agentAccount, sender, senderAccount, now } = scene;
  const appointments = attendedBy({ id: reader.personId, email: null }, activity.appointments, contract);
  return {
    contract: toShownRecord(contract, reader.relation, agentAccount),
    appointments: appointments.map((each) => toAppointmentRecord(each, contract)),
    reader: { name: reader.name, role: reader.party?.role ?? 'agent' },
    sender: { email: sender, name: senderAccount?.name ?? null, phone: senderAccount?.phone ?? null },
    isSideKnown: !contract.sideAssumed,
    hasDatesToCome: hasDatesToCome(contract, reader.relation),
    stepId,
    stepsMeant: (name) => stepsMeant(contract, name, stepId),
    now: wallClockAt(now, contract.property.timeZone),
    noLink: whyNoLink(scene, reader),
  };
}
