import { accept, type Decision, refuseField } from '../decision.ts';
import type { Account, AccountEvent } from '../identity/account.ts';
import { refuseStale } from '../merge.ts';
import { NOT_YOURSELF, TEAM_IS_FULL, type TeamInput } from './input.ts';
import { isBlockedBy } from './leave-team.ts';
import { MAX_TEAM_SIZE } from './team.ts';

/** Takes the whole list, and records who joined, who left and whose side changed. */
export function setTeam(account: Account, input: TeamInput): Decision<AccountEvent> {
  const emails = [...new Set(input.subscription_users)];
  if (emails.length > MAX_TEAM_SIZE) return refuseField('subscription_users', TEAM_IS_FULL);
  if (emails.includes(account.email)) return refuseField('subscription_users', NOT_YOURSELF);
  if ((input.version ?? account.teamVersion) !== account.teamVersion) {
    return refuseStale('Your team was changed elsewhere while you were editing', {
      yours: input.version,
      theirs: account.teamVersion,
    });
  }

  const named = [...emails, ...account.team.map(({ email }) => email), ...account.formerMembers];
  const stranger = Object.keys(input.sides ?? {}).find((email) => !named.includes(email));
  if (stranger)
    return refuseField(`sides.${stranger}`, `${stranger} has a side, but is not in subscription_users`);

  const events: AccountEvent[] = account.team
    .filter(({ email }) => !emails.includes(email))
    .map(({ email }) => ({ type: 'TeamMemberRemoved', data: { email } }));
  for (const email of emails) {
    const member = account.team.find((candidate) => candidate.email === email);
    const side = input.sides?.[email] ?? member?.side ?? 'both';
    if (!member && isBlockedBy(account, email))
      return refuseField('subscription_users', `${email} has blocked you, and cannot be added`, 'forbidden');
    if (!member) events.push({ type: 'TeamMemberAdded', data: { email, side } });
    else if (member.side !== side) events.push({ type: 'TeamMemberSideChanged', data: { email, side } });
  }
  return accept(...events);
}
