import type { Aggregate, DomainEvent, Recorded } from '../aggregate.ts';
import type { ApiKeyEvent } from '../api-key.ts';
import type { CalendarDate, Instant } from '../calendar/dates.ts';
import { type OfficePolicy, USUAL_POLICY } from '../contracts/checklist/periods.ts';
import { type ChecklistRule, NO_CHECKLIST, type OfficeChecklist } from '../contracts/checklist/rule.ts';
import type { MemberRole, Roster } from '../teams/roster.ts';

export interface Invitation {
  email: string;
  role: MemberRole;
}

interface Member extends Invitation {
  /** The open contracts that they agreed to file on joining. Emptied once all are filed. */
  bringing: string[];
  joinedAt: Instant;
}

export type BrokerageEvent =
  /** A user set up a brokerage. They join it, as its broker, in the same append. */
  | DomainEvent<'BrokerageFounded', { id: string; name: string }>
  /** The brokerage was renamed. */
  | DomainEvent<'BrokerageRenamed', { name: string }>
  /** A broker changed the picture on the pages of the brokerage's clients. */
  | DomainEvent<'BrokerageLogoChanged', { logo: string | null }>
  /** A broker set the documents that the brokerage's files need. Each open file then takes a copy. */
  | DomainEvent<'ChecklistChanged', { rules: ChecklistRule[]; reason: string }>
  /** A broker changed the review period, or how long files are kept. */
  | DomainEvent<'PolicyChanged', Partial<OfficePolicy>>
  /** A broker began or ceased to require a second factor of the members and their coordinators. */
  | DomainEvent<'SecondFactorRuleChanged', { required: boolean }>
  /** A broker invited someone. The brokerage sees none of their contracts until they accept. */
  | DomainEvent<'MemberInvited', Invitation>
  /** A broker took an invitation back, or its addressee declined it. */
  | DomainEvent<'MemberInvitationEnded', { email: string }>
  /** A broker began to download the office's files: all of them, or those that were open in a period. */
  | DomainEvent<'OfficeExported', { from: CalendarDate | null; to: CalendarDate | null }>
  /** Someone accepted an invitation, and agreed to file the open contracts that they were shown. */
  | DomainEvent<'MemberJoined', Omit<Member, 'joinedAt'>>
  /** The contracts that a member brought in are all on file. */
  | DomainEvent<'MemberContractsFiled', { email: string }>
  /** An agent was made a broker, or a broker an agent. */
  | DomainEvent<'MemberRoleChanged', Invitation>
  /** A member left or was removed. Their contracts stay. */
  | DomainEvent<'MemberLeft', { email: string }>
  | ApiKeyEvent;

export interface Brokerage extends Roster<Member>, OfficePolicy {
  invitations: Invitation[];
  /** Everyone who has left or been removed, even if they have joined again. */
  leavers: string[];
  logoChanges: number;
  requiresSecondFactor: boolean;
  /** With the reason for its last change. */
  checklist: OfficeChecklist & { reason: string };
}

const without = <Person extends { email: string }>(people: Person[], email: string): Person[] =>
  people.filter((person) => person.email !== email);

function evolve(
  brokerage: Brokerage | null,
  { type, data, recordedAt }: Recorded<BrokerageEvent>,
): Brokerage {
  if (type === 'BrokerageFounded')
    return {
      ...data,
      members: [],
      invitations: [],
      leavers: [],
      logo: null,
      logoChanges: 0,
      requiresSecondFactor: false,
      checklist: { ...NO_CHECKLIST, reason: '' },
      ...USUAL_POLICY,
    };
  if (!brokerage) throw new Error(`A brokerage cannot begin with ${type}.`);
  const { members, invitations } = brokerage;
  const withMember = (email: string, changes: Partial<Member>): Brokerage => ({
    ...brokerage,
    members: members.map((member) => (member.email === email ? { ...member, ...changes } : member)),
  });
  switch (type) {
    case 'BrokerageRenamed':
    case 'PolicyChanged':
      return { ...brokerage, ...data };
    case 'ChecklistChanged':
      return { ...brokerage, checklist: { version: brokerage.checklist.version + 1, ...data } };
    case 'BrokerageLogoChanged':
      return { ...brokerage, ...data, logoChanges: brokerage.logoChanges + 1 };
    case 'SecondFactorRuleChanged':
      return { ...brokerage, requiresSecondFactor: data.required };
    case 'MemberInvited':
      return { ...brokerage, invitations: [...without(invitations, data.email), data] };
    case 'MemberInvitationEnded':
      return { ...brokerage, invitations: without(invitations, data.email) };
    case 'OfficeExported':
    case 'ApiKeyMade':
    case 'ApiKeyRevoked':
      return brokerage;
    case 'MemberJoined':
      return {
        ...brokerage,
        members: [...members, { ...data, joinedAt: recordedAt }],
        invitations: without(invitations, data.email),
      };
    case 'MemberContractsFiled':
      return withMember(data.email, { bringing: [] });
    case 'MemberRoleChanged':
      return withMember(data.email, { role: data.role });
    case 'MemberLeft':
      return {
        ...brokerage,
        members: without(members, data.email),
        leavers: [...brokerage.leavers, data.email],
      };
    default:
      throw new Error(`This release does not know the brokerage event ${type satisfies never}.`);
  }
}

export const brokerageAggregate: Aggregate<Brokerage | null, BrokerageEvent> = {
  category: 'brokerage',
  initial: null,
  evolve,
};
