import { type Brokerage, memberOf } from '../brokerage/brokerage.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { Contract } from './contract.ts';

/**
 * Whether a deal that is entered now was already over when its agent joined their brokerage. The terms of joining
 * keep those private. A cancellation of unknown day may have come on any day after the acceptance.
 */
export function endedBeforeJoining(contract: Contract, brokerage: Brokerage | null | undefined): boolean {
  const member = memberOf(brokerage ?? null, contract.agent.email);
  const { cancellation, closedOn, acceptanceDate, property } = contract;
  const endedOn = cancellation ? (cancellation.cancelledOn ?? acceptanceDate) : closedOn;
  return member !== undefined && endedOn !== null && endedOn < todayAt(member.joinedAt, property.timeZone);
}
