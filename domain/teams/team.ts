import type { TeamMember } from '../identity/account.ts';
import { type Side, sidesOverlap } from '../side.ts';

export const MAX_TEAM_SIZE = 4;

export function worksOnSide(team: readonly TeamMember[], email: string, side: Side): boolean {
  return team.some((member) => member.email === email && sidesOverlap(member.side, side));
}

/** What a member with this side works on, in words. A contract on both sides counts for either. */
export function contractsOfSide(side: Side, whose: 'your' | 'their'): string {
  return side === 'both'
    ? `all of ${whose} contracts`
    : `${whose} contracts that represent the ${side} or both sides`;
}
