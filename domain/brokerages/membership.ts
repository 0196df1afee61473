import type { ChecklistRule } from '../contracts/checklist/rule.ts';
import { accept, type Decision, refuse, refuseField } from '../decision.ts';
import type { Account, AccountEvent } from '../identity/account.ts';
import { MAX_LOGO_CHANGES, TOO_MANY_LOGOS } from '../input/logo.ts';
import { mergeEdit, type Was } from '../input/was.ts';
import { isBrokerOf, memberOf } from '../teams/roster.ts';
import type { Brokerage, BrokerageEvent, Invitation } from './brokerage.ts';

const MAX_MEMBERS = 1000;

export const NOT_ITS_BROKER = refuse('forbidden', "Only the brokerage's brokers can do this");
export const ALREADY_IN_ONE = refuse('conflict', 'You already belong to a brokerage. Leave it first');
const LAST_BROKER = refuse(
  'conflict',
  'A brokerage needs a broker, to look after its files. Make another member a broker first',
);

type Outcome = Decision<BrokerageEvent>;

/** Someone who is joining, and the open contracts that they were shown. */
export interface Joiner {
  email: string;
  bringing: string[];
}

export function chooseBrokerage(account: Account | null, brokerageId: string): Decision<AccountEvent> {
  return account && account.brokerageId !== brokerageId
    ? accept({ type: 'BrokerageChosen', data: { brokerageId } })
    : accept();
}

export function foundBrokerage(
  existing: Brokerage | null,
  { rules, ...founded }: { id: string; name: string; rules?: ChecklistRule[] | undefined },
  founder: Joiner,
): Outcome {
  if (existing)
    return isBrokerOf(existing, founder.email)
      ? accept()
      : refuseField('brokerage_id', 'Another brokerage already has this id', 'conflict');
  return accept<BrokerageEvent>(
    { type: 'BrokerageFounded', data: founded },
    { type: 'MemberJoined', data: { ...founder, role: 'broker' } },
    ...(rules ? [{ type: 'ChecklistChanged', data: { rules, reason: '' } } as const] : []),
  );
}

export function renameBrokerage(
  brokerage: Brokerage,
  edit: { name: string; was?: Was },
  caller: string,
): Outcome {
  if (!isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  const merge = mergeEdit({ name: 'Brokerage name' }, edit, { name: brokerage.name });
  if (!merge.ok) return merge;
  const { name } = merge.merged;
  return name === brokerage.name ? accept() : accept({ type: 'BrokerageRenamed', data: { name } });
}

export function changeLogo(brokerage: Brokerage, logo: string | null, caller: string): Outcome {
  if (!isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  if (logo === brokerage.logo) return accept();
  if (logo && brokerage.logoChanges >= MAX_LOGO_CHANGES) return refuseField('logo', TOO_MANY_LOGOS);
  return accept({ type: 'BrokerageLogoChanged', data: { logo } });
}

export function inviteMember(brokerage: Brokerage, invitation: Invitation, caller: string): Outcome {
  if (!isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  const { members, invitations } = brokerage;
  if (memberOf(brokerage, invitation.email))
    return refuseField('email', 'This person is already a member', 'conflict');
  if (invitations.some(({ email, role }) => email === invitation.email && role === invitation.role))
    return accept();
  if (members.length + invitations.length >= MAX_MEMBERS) {
    return refuseField(
      'email',
      `A brokerage can have up to ${MAX_MEMBERS.toLocaleString('en-US')} members and invitations`,
    );
  }
  return accept({ type: 'MemberInvited', data: invitation });
}

export function acceptInvitation(brokerage: Brokerage | null, joiner: Joiner): Outcome {
  if (memberOf(brokerage, joiner.email)) return accept();
  const invitation = brokerage?.invitations.find(({ email }) => email === joiner.email);
  if (!invitation) return refuse('forbidden', 'You have no invitation from this brokerage');
  return accept({ type: 'MemberJoined', data: { ...joiner, role: invitation.role } });
}

const isLastBroker = (brokerage: Brokerage, email: string): boolean =>
  brokerage.members.every((member) => (member.role === 'broker') === (member.email === email));

export function changeRole(brokerage: Brokerage, { email, role }: Invitation, caller: string): Outcome {
  if (!isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  const member = memberOf(brokerage, email);
  if (!member) return refuseField('email', 'This person is not a member');
  if (member.role === role) return accept();
  return isLastBroker(brokerage, email)
    ? LAST_BROKER
    : accept({ type: 'MemberRoleChanged', data: { email, role } });
}

/**
 * Ends a membership or an invitation: anyone's by a broker, or one's own. The last broker may leave only a
 * brokerage with no one else in it and no contract on file.
 */
export function removeMember(
  brokerage: Brokerage,
  email: string,
  caller: string,
  hasFiles: boolean,
): Outcome {
  if (email !== caller && !isBrokerOf(brokerage, caller)) return NOT_ITS_BROKER;
  if (brokerage.invitations.some((invitation) => invitation.email === email))
    return accept({ type: 'MemberInvitationEnded', data: { email } });
  if (!memberOf(brokerage, email)) return accept();
  const leavesOrphans = hasFiles || brokerage.members.length + brokerage.invitations.length > 1;
  return isLastBroker(brokerage, email) && leavesOrphans
    ? LAST_BROKER
    : accept({ type: 'MemberLeft', data: { email } });
}
