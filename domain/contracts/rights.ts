import { type Refused, refuse } from '../decision.ts';
import type { TeamMember } from '../identity/account.ts';
import { AUDIENCES, type Audience } from '../plans/plan.ts';
import type { Side } from '../side.ts';
import type { Roster } from '../teams/roster.ts';
import { isBrokerOf, memberOf } from '../teams/roster.ts';
import { worksOnSide } from '../teams/team.ts';
import { resolveAudience } from './audience.ts';
import { isAtRest } from './checklist/at-rest.ts';
import type { Editor } from './command-context.ts';
import type { Contract } from './contract.ts';
import { type PartyRole, sideOf } from './party.ts';

/** The relations of people outside the team. A `party` is neither a buyer nor a seller. */
export const OUTSIDERS = ['buyer', 'seller', 'buyer-and-seller', 'party'] as const;

/** `anyone` is not a person: it sees only what everyone on the contract sees, as on a shared printout. */
export type Relation =
  | 'agent'
  | 'creating-coordinator'
  | 'coordinator'
  | 'broker'
  | (typeof OUTSIDERS)[number]
  | 'anyone'
  | 'stranger';

/**
 * `internal` covers internal notes, history and past versions; `supervise` is to review, reassign and release.
 * `progress` is to set a step's status and comments and nothing else. It is granted to a person, not to a relation.
 */
export const RIGHTS = ['view', 'internal', 'edit', 'archive', 'restore', 'supervise', 'progress'] as const;
export type Right = (typeof RIGHTS)[number];

const TABLE: Record<Relation, { rights: Right[]; audiences: readonly Audience[] }> = {
  agent: { rights: ['view', 'internal', 'edit', 'archive', 'restore'], audiences: AUDIENCES },
  'creating-coordinator': { rights: ['view', 'internal', 'edit', 'archive'], audiences: AUDIENCES },
  coordinator: { rights: ['view', 'internal', 'edit'], audiences: AUDIENCES },
  broker: { rights: ['view', 'internal', 'restore', 'supervise'], audiences: AUDIENCES },
  buyer: { rights: ['view'], audiences: ['buyers', 'our-side', 'everyone'] },
  seller: { rights: ['view'], audiences: ['sellers', 'our-side', 'everyone'] },
  'buyer-and-seller': { rights: ['view'], audiences: ['buyers', 'sellers', 'our-side', 'everyone'] },
  party: { rights: ['view'], audiences: ['everyone'] },
  anyone: { rights: ['view'], audiences: ['everyone'] },
  stranger: { rights: [], audiences: [] },
};

/** Being named as coordinator grants nothing: a coordinator's rights come from the team. */
export function relationOfRole(role: PartyRole): Relation {
  return role === 'txn_coordinator' ? 'stranger' : (sideOf(role) ?? 'party');
}

/** Whether the address's owner chose "This is not me", and the team has not let them back in. */
export function isShutOut({ shutOut }: Pick<Contract, 'shutOut'>, email: string | null): boolean {
  return email !== null && shutOut.includes(email);
}

/** `team` is the team of the contract's agent, as it is now. */
export function relationTo(
  contract: Pick<Contract, 'agent' | 'side' | 'parties' | 'shutOut' | 'createdBy'>,
  email: string,
  team: readonly TeamMember[],
): Relation {
  if (email === contract.agent.email) return 'agent';
  if (worksOnSide(team, email, contract.side)) {
    return email === contract.createdBy ? 'creating-coordinator' : 'coordinator';
  }
  if (isShutOut(contract, email)) return 'stranger';
  const named = contract.parties
    .filter((party) => party.email === email)
    .map(({ role }) => relationOfRole(role));
  if (named.includes('buyer') && named.includes('seller')) return 'buyer-and-seller';
  return OUTSIDERS.find((relation) => named.includes(relation)) ?? 'stranger';
}

export function rightsOf(relation: Relation): Right[] {
  return TABLE[relation].rights;
}

export function updatesSteps(contract: Pick<Contract, 'parties' | 'shutOut'>, email: string): boolean {
  if (isShutOut(contract, email)) return false;
  return contract.parties.some(
    (party) => party.email === email && party.role === 'other_agent' && party.updatesSteps,
  );
}

const CHANGING: readonly Right[] = ['edit', 'archive', 'restore'];

/** A file at rest is its brokerage's record, so its team may change it only while its agent is a member. */
function whyReadOnly(contract: Contract, brokerage: Roster | null): string | undefined {
  if (memberOf(brokerage, contract.agent.email) || !isAtRest(contract)) return undefined;
  const file = `This ${contract.status.toLowerCase()} file is read-only`;
  return brokerage
    ? `${file} because its agent has left ${brokerage.name}. To change it, ask a broker there to open it`
    : `${file} because the records of ${contract.filing.brokerageName} cannot be read. Please ask whoever runs this server`;
}

export interface ContractAccess {
  relation: Relation;
  rights: Right[];
  /** Why someone on the team has lost the rights to change the contract, and whom to ask. */
  readOnlyReason?: string;
  /** Only for the team. They cannot delete the brokerage's file then, which would hide it from whoever takes it over. */
  agentHasLeft?: true;
}

/**
 * All that someone may do on a contract, given its agent's team and its brokerage as they are now.
 * A broker keeps what they have as its agent or coordinator.
 */
export function accessTo(
  contract: Contract,
  email: string,
  { team, brokerage }: { team: readonly TeamMember[]; brokerage: Roster | null },
): ContractAccess {
  const named = relationTo(contract, email, team);
  const readOnlyReason = may(named, 'edit') ? whyReadOnly(contract, brokerage) : undefined;
  const agentHasLeft = may(named, 'edit') && !!brokerage && !memberOf(brokerage, contract.agent.email);
  const lost: readonly Right[] = readOnlyReason ? CHANGING : agentHasLeft ? ['archive'] : [];
  const own = rightsOf(named)
    .filter((right) => !lost.includes(right))
    .concat(updatesSteps(contract, email) && !may(named, 'edit') ? ['progress'] : []);
  const access = {
    relation: named,
    rights: own,
    ...(readOnlyReason && { readOnlyReason }),
    ...(agentHasLeft && { agentHasLeft }),
  };
  if (!isBrokerOf(brokerage, email)) return access;
  return {
    ...access,
    relation: may(named, 'internal') ? named : 'broker',
    rights: RIGHTS.filter((right) => own.includes(right) || may('broker', right)),
  };
}

/** All that a brokerage's key may do: what a broker may on its files, whatever else the key's maker is to them. */
export function officeAccessTo({ filing }: Pick<Contract, 'filing'>, brokerageId: string): ContractAccess {
  const relation = filing?.brokerageId === brokerageId ? 'broker' : 'stranger';
  return { relation, rights: rightsOf(relation) };
}

export function may(relation: Relation, right: Right): boolean {
  return rightsOf(relation).includes(right);
}

/**
 * The one filter behind pages, counts and mail: a viewer sees a step or a document whose audience is among these.
 * `side` is the one that the contract's agent represents.
 */
export function audiencesOf(relation: Relation, side: Side): Audience[] {
  return AUDIENCES.filter((audience) => TABLE[relation].audiences.includes(resolveAudience(audience, side)));
}

/** Buyers and sellers deal through their agents, so each side sees only the names of the other. */
export function seesContactOf(relation: Relation, role: PartyRole): boolean {
  const side = sideOf(role);
  if (relation === 'anyone') return !side;
  return !(relation === 'buyer' && side === 'seller') && !(relation === 'seller' && side === 'buyer');
}

const DENIALS: Record<Right, string> = {
  view: 'Not Authorized to view this Contract',
  internal: "Only the agent's team and broker can see this contract's history",
  edit: 'You are not authorized to edit this Contract',
  archive: 'You are not authorized to delete a Contract',
  restore: "Only the contract's agent or broker can restore it",
  supervise: "Only a broker of the contract's brokerage can do this",
  progress: "The contract's agent has not allowed you to update its steps",
};

export function deny(right: Right): Refused {
  return refuse('forbidden', DENIALS[right]);
}

/** Why this access does not give `right`, if it does not. */
export function refuseAccess(
  { rights, readOnlyReason, agentHasLeft }: ContractAccess,
  right: Right,
): Refused | undefined {
  if (rights.includes(right)) return undefined;
  if (readOnlyReason && CHANGING.includes(right)) return refuse('forbidden', readOnlyReason);
  return agentHasLeft && right === 'archive'
    ? refuse('forbidden', 'This file cannot be deleted, because its agent has left the brokerage')
    : deny(right);
}

export function refuseWithout(
  right: Right,
  contract: Contract,
  { email, team, brokerage = null }: Editor,
): Refused | undefined {
  return refuseAccess(accessTo(contract, email, { team, brokerage }), right);
}

export const NO_SUCH_CONTRACT = refuse('not-found', 'There is no such contract');
export const CONTRACT_DELETED = refuse('not-found', 'This contract has been deleted');

/** Why the caller cannot change this contract, if they cannot. */
export function refuseEdit(contract: Contract, editor: Editor): Refused | undefined {
  return refuseWithout('edit', contract, editor) ?? (contract.archive ? CONTRACT_DELETED : undefined);
}
