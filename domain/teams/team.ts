import type { Instant } from '../calendar/dates.ts';
import { type Side, sidesOverlap } from '../contracts/party.ts';

export const MAX_TEAM_SIZE = 4;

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

export function worksOnSide(team: readonly TeamMember[], email: string, side: Side): boolean {
  return team.some((member) => member.email === email && sidesOverlap(member.side, side));
}

/** What a member with this side works on, in words. A contract on both sides counts for either. */
export function contractsOfSide(side: Side, whose: 'your' | 'their'): string {
  return side === 'both'
    ? `all of ${whose} contracts`
    : `${whose} contracts that represent the ${side} or both sides`;
}
