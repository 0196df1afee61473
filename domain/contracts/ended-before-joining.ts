import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { Roster } from '../teams/roster.ts';
import { memberOf } from '../teams/roster.ts';
import { type Contract, saleClosedOn } from './contract.ts';

/**
 * Whether a deal that is entered now was already over when its agent joined their brokerage. The terms of joining
 * keep those private. A cancellation of unknown day may have come on any day after the acceptance.
 * `likelyEnd` is for a deal of which nobody has said whether it is over.
 */
export function endedBeforeJoining(
  contract: Contract,
  brokerage: Roster | null | undefined,
  likelyEnd?: CalendarDate,
): boolean {
  const member = memberOf(brokerage ?? null, contract.agent.email);
  const { cancellation, acceptanceDate, property } = contract;
  const endedOn = cancellation
    ? (cancellation.cancelledOn ?? acceptanceDate)
    : (saleClosedOn(contract) ?? likelyEnd);
  return (
    member !== undefined && endedOn !== undefined && endedOn < todayAt(member.joinedAt, property.timeZone)
  );
}
