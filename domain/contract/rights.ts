import { type TeamMember, worksOnSide } from '../account/team.ts';
import { type Brokerage, isBrokerOf } from '../brokerage/brokerage.ts';
import { type Refused, refuse } from '../decision.ts';
import type { Audience } from '../plans/plan.ts';
import type { CommandContext } from './command-context.ts';
import type { Contract } from './contract.ts';
import { type PartyRole, type Side, sideOf, sidesOverlap } from './party.ts';

/** How a verified address stands to a contract. A client is a buyer or seller whom the agent represents. */
export type Relation =
  'agent' | 'creating-coordinator' | 'coordinator' | 'broker' | 'client' | 'party' | 'stranger';

/**
 * `internal` covers internal notes, history and past versions; `supervise` is to review, reassign and release.
 * `progress` is to set a step's status and comments and nothing else. It is granted to a person, not to a relation.
 */
export const RIGHTS = ['view', 'internal', 'edit', 'archive', 'restore', 'supervise', 'progress'] as const;
export type Right = (typeof RIGHTS)[number];

const TABLE: Record<Relation, { rights: Right[]; audiences: Audience[] }> = {
  agent: {
    rights: ['view', 'internal', 'edit', 'archive', 'restore'],
    audiences: ['team', 'our-side', 'everyone'],
  },
  'creating-coordinator': {
    rights: ['view', 'internal', 'edit', 'archive'],
    audiences: ['team', 'our-side', 'everyone'],
  },
  coordinator: { rights: ['view', 'internal', 'edit'], audiences: ['team', 'our-side', 'everyone'] },
  broker: {
    rights: ['view', 'internal', 'restore', 'supervise'],
    audiences: ['team', 'our-side', 'everyone'],
  },
  client: { rights: ['view'], audiences: ['our-side', 'everyone'] },
  party: { rights: ['view'], audiences: ['everyone'] },
  stranger: { rights: [], audiences: [] },
};

/** Being named as coordinator gives a card and nothing else: a coordinator's rights come from the team. */
export function relationOfRole(role: PartyRole, contractSide: Side): Relation {
  if (role === 'txn_coordinator') return 'stranger';
  const side = sideOf(role);
  return side && sidesOverlap(side, contractSide) ? 'client' : 'party';
}

/** `team` is the team of the contract's agent, as it is now. */
export function relationTo(
  contract: Pick<Contract, 'agent' | 'side' | 'parties' | 'createdBy'>,
  email: string,
  team: readonly TeamMember[],
): Relation {
  if (email === contract.agent.email) return 'agent';
  if (worksOnSide(team, email, contract.side)) {
    return email === contract.createdBy ? 'creating-coordinator' : 'coordinator';
  }
  const named = contract.parties
    .filter((party) => party.email === email)
    .map(({ role }) => relationOfRole(role, contract.side));
  return (['client', 'party'] as const).find((relation) => named.includes(relation)) ?? 'stranger';
}

export function rightsOf(relation: Relation): Right[] {
  return TABLE[relation].rights;
}

export function updatesSteps({ parties }: Pick<Contract, 'parties'>, email: string): boolean {
  return parties.some((party) => party.email === email && party.role === 'other_agent' && party.updatesSteps);
}

export interface Standing {
  relation: Relation;
  rights: Right[];
}

/**
 * All that someone may do on a contract, given its agent's team and its brokerage as they are now.
 * A broker keeps what they have as its agent or coordinator.
 */
export function standingOn(
  contract: Contract,
  email: string,
  { team, brokerage }: { team: readonly TeamMember[]; brokerage: Brokerage | null },
): Standing {
  const named = relationTo(contract, email, team);
  const own = rightsOf(named).concat(
    updatesSteps(contract, email) && !may(named, 'edit') ? ['progress'] : [],
  );
  if (!isBrokerOf(brokerage, email)) return { relation: named, rights: own };
  return {
    relation: may(named, 'internal') ? named : 'broker',
    rights: RIGHTS.filter((right) => own.includes(right) || may('broker', right)),
  };
}

export function may(relation: Relation, right: Right): boolean {
  return rightsOf(relation).includes(right);
}

/** The one filter behind pages, counts and mail: a viewer sees a step whose audience is among these. */
export function audiencesOf(relation: Relation): Audience[] {
  return TABLE[relation].audiences;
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

export const NO_SUCH_CONTRACT = refuse('not-found', 'There is no such contract');
export const CONTRACT_DELETED = refuse('not-found', 'This contract has been deleted');

/** Why the caller cannot change this contract, if they cannot. */
export function refuseEdit(
  contract: Contract,
  { email, team }: Pick<CommandContext, 'email' | 'team'>,
): Refused | undefined {
  if (!may(relationTo(contract, email, team), 'edit')) return deny('edit');
  return contract.archive ? CONTRACT_DELETED : undefined;
}
