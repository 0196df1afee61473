import { addDays, type CalendarDate } from '../calendar/dates.ts';
import type { WallClock } from '../calendar/wall-clock.ts';
import { awaitedSteps } from '../contracts/awaited.ts';
import { type Contract, closingDateOf } from '../contracts/contract.ts';
import { type StepRecord, toRecord } from '../contracts/record.ts';
import { may, type Relation } from '../contracts/rights.ts';

/** "Within 48 hours" is today and the next two days, at the property. */
export const DAYS_AHEAD = 2;

/** People outside the team are not nagged for ever about a contract that nobody ticked off. */
export const DAYS_AFTER_CLOSING = 14;

/** Everyone whom a contract names. */
export function addressesOn({ agent, parties, createdBy }: Contract): string[] {
  const addresses = [agent.email, ...parties.map(({ email }) => email), createdBy];
  return [...new Set(addresses.filter((email) => email !== null))];
}

/** `today` is the date at the property. */
export function stillHears(contract: Contract, relation: Relation, today: CalendarDate): boolean {
  if (contract.status !== 'Pending' || contract.archive) return false;
  return may(relation, 'internal') || today <= addDays(closingDateOf(contract), DAYS_AFTER_CLOSING);
}

/** The steps that a digest lists for someone, earliest first. */
export function dueSteps(contract: Contract, relation: Relation, now: WallClock): StepRecord[] {
  if (!stillHears(contract, relation, now.date)) return [];
  const horizon = addDays(now.date, DAYS_AHEAD);
  return awaitedSteps(toRecord(contract, relation), now)
    .filter((step) => step.due_date <= horizon)
    .sort((one, other) => one.due_date.localeCompare(other.due_date));
}
