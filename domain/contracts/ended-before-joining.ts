import type { CalendarDate } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { Roster } from '../teams/roster.ts';
import { memberOf } from '../teams/roster.ts';
import { type Contract, saleClosedOn } from './contract.ts';

/**
 * Whether a deal being entered now ended before its agent joined their brokerage, and so stays private. A
 * cancellation with no date counts from the acceptance. `likelyEnd` is used if the deal's status is unknown.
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
