import type { Aggregate, DomainEvent, Recorded } from '../aggregate.ts';
import type { Instant } from '../calendar/dates.ts';
import type { Side } from '../side.ts';
import { type Billing, type BillingEvent, evolveBilling, NO_BILLING } from './account-billing.ts';

export interface Profile {
  name: string | null;
  phone: string | null;
}

/** A profile from an id token. `asOf` is when the token was issued. */
export interface DatedProfile extends Profile {
  asOf: Instant;
}

export type AccountEvent =
  /** Someone with a verified address used the product for the first time. */
  | DomainEvent<'AccountOpened', { email: string } & DatedProfile>
  /** The user changed their name or phone. */
  | DomainEvent<'ProfileUpdated', DatedProfile>
  /** A coordinator may now work on the agent's contracts. */
  | DomainEvent<'TeamMemberAdded', TeamMember>
  /** A coordinator now works on another side of the agent's deals. */
  | DomainEvent<'TeamMemberSideChanged', TeamMember>
  /** A coordinator lost their access. */
  | DomainEvent<'TeamMemberRemoved', { email: string }>
  /** The user is about to found or join a brokerage. Its own stream says whether they are a member. */
  | DomainEvent<'BrokerageChosen', { brokerageId: string }>
  /** A coordinator took themselves off the team. */
  | DomainEvent<'TeamMemberLeft', { email: string }>
  /** A former coordinator blocked this agent from adding or mailing them. Kept where adding is decided. */
  | DomainEvent<'AgentBlocked', { email: string }>
  /** The coordinator lifted that block. */
  | DomainEvent<'AgentUnblocked', { email: string }>
  | BillingEvent;

export interface Account extends DatedProfile {
  email: string;
  openedAt: Instant;
  team: TeamMember[];
  /** Those who were removed from the team, and have not come back. */
  formerMembers: string[];
  /** The version at which the team last changed, or 0. */
  teamVersion: number;
  /** Oldest first. Used to find whether someone's access has ever had a gap. */
  teamHistory: TeamChange[];
  /** Those who have blocked this agent. */
  blockedBy: string[];
  /** The brokerage that they last chose, so that it can be found without a view. They may have left it. */
  brokerageId: string | null;
  billing: Billing;
}

function evolve(account: Account | null, event: Recorded<AccountEvent>): Account {
  const { type, data, version } = event;
  if (type === 'AccountOpened')
    return {
      ...data,
      openedAt: event.recordedAt,
      team: [],
      formerMembers: [],
      teamVersion: 0,
      teamHistory: [],
      blockedBy: [],
      brokerageId: null,
      billing: NO_BILLING,
    };
  if (!account) throw new Error(`An account cannot begin with ${type}.`);
  const withTeam = (changed: string, team: TeamMember[]): Account => {
    const known = [...account.formerMembers, ...account.team.map(({ email }) => email)];
    const formerMembers = known.filter((email) => !team.some((member) => member.email === email));
    const side = team.find(({ email }) => email === changed)?.side ?? null;
    const teamHistory = [...account.teamHistory, { version, at: event.recordedAt, email: changed, side }];
    return { ...account, team, formerMembers, teamVersion: version, teamHistory };
  };
  switch (type) {
    case 'ProfileUpdated':
    case 'BrokerageChosen':
      return { ...account, ...data };
    case 'TeamMemberAdded':
      return withTeam(data.email, [...account.team, data]);
    case 'TeamMemberSideChanged':
      return withTeam(
        data.email,
        account.team.map((member) => (member.email === data.email ? data : member)),
      );
    case 'TeamMemberRemoved':
    case 'TeamMemberLeft':
      return withTeam(
        data.email,
        account.team.filter(({ email }) => email !== data.email),
      );
    case 'AgentBlocked':
      return { ...account, blockedBy: [...account.blockedBy, data.email] };
    case 'AgentUnblocked':
      return { ...account, blockedBy: account.blockedBy.filter((email) => email !== data.email) };
    default:
      return { ...account, billing: evolveBilling(account.billing, event) };
  }
}

/** An account belongs to a verified address, not to an identity provider, so it outlives a change of provider. */
export const accountAggregate: Aggregate<Account | null, AccountEvent> = {
  category: 'account',
  initial: null,
  evolve,
};

/** A coordinator who works for an agent: on all of their contracts, or only on those of one side. */
export interface TeamMember {
  email: string;
  side: Side;
}

/** The side that someone worked on from a version of the account onwards. Null: they were off the team. */
export interface TeamChange {
  version: number;
  at: Instant;
  email: string;
  side: Side | null;
}
