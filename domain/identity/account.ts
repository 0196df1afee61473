import type { Aggregate, DomainEvent, Recorded } from '../aggregate.ts';
import type { ApiKeyEvent } from '../api-key.ts';
import type { Instant } from '../calendar/dates.ts';
import type { Side } from '../side.ts';
import { type Billing, type BillingEvent, evolveBilling, NO_BILLING } from './account-billing.ts';
import type { WebhookEvent } from './webhook-events.ts';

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
  /** A coordinator chose to work for this agent, whose team may now see their name. */
  | DomainEvent<'TeamMemberStarted', { email: string }>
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
  /** This coordinator asked an agent to take them on. The agent accepts by adding them, in their own stream. */
  | DomainEvent<'AgentInvited', Omit<AgentInvitation, 'declined'>>
  /** The coordinator took that invitation back. */
  | DomainEvent<'AgentInvitationWithdrawn', { email: string }>
  /** The agent said no, and cannot be asked again. */
  | DomainEvent<'AgentInvitationDeclined', { email: string }>
  /** The agent named the company that their clients' pages show, where no brokerage here holds the contract. */
  | DomainEvent<'CompanyNamed', { company: string | null }>
  /** The user chose how their messages end. Null is their name, brokerage and phone. */
  | DomainEvent<'SignatureChanged', { signature: string | null }>
  /** The agent changed the picture on their clients' pages. */
  | DomainEvent<'LogoChanged', { logo: string | null }>
  | ApiKeyEvent
  | WebhookEvent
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
  /** Those who have ever chosen to work for this agent. Anyone else was only added. */
  started: string[];
  /** Those who have blocked this agent. */
  blockedBy: string[];
  /** The last invitation to each agent whom this user has asked for a place on their team. */
  invitations: AgentInvitation[];
  /** The brokerage that they last chose, so that it can be found without a view. They may have left it. */
  brokerageId: string | null;
  company: string | null;
  signature: string | null;
  logo: string | null;
  logoChanges: number;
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
      started: [],
      blockedBy: [],
      invitations: [],
      brokerageId: null,
      company: null,
      signature: null,
      logo: null,
      logoChanges: 0,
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
  const othersThan = (agent: string): AgentInvitation[] =>
    account.invitations.filter(({ email }) => email !== agent);
  switch (type) {
    case 'ProfileUpdated':
    case 'BrokerageChosen':
    case 'CompanyNamed':
    case 'SignatureChanged':
      return { ...account, ...data };
    case 'ApiKeyMade':
    case 'ApiKeyRevoked':
    case 'WebhookAdded':
    case 'WebhookRemoved':
      return account;
    case 'LogoChanged':
      return { ...account, ...data, logoChanges: account.logoChanges + 1 };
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
    case 'TeamMemberStarted':
      return { ...account, started: [...account.started, data.email] };
    case 'AgentBlocked':
      return { ...account, blockedBy: [...account.blockedBy, data.email] };
    case 'AgentUnblocked':
      return { ...account, blockedBy: account.blockedBy.filter((email) => email !== data.email) };
    case 'AgentInvited':
      return { ...account, invitations: [...othersThan(data.email), { ...data, declined: false }] };
    case 'AgentInvitationWithdrawn':
      return { ...account, invitations: othersThan(data.email) };
    case 'AgentInvitationDeclined':
      return {
        ...account,
        invitations: account.invitations.map((each) =>
          each.email === data.email ? { ...each, declined: true } : each,
        ),
      };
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

export interface AgentInvitation {
  email: string;
  /** How often the coordinator's place on that team had changed by then. The next change answers the invitation. */
  teamChanges: number;
  declined: boolean;
}
