import { addDays, type CalendarDate } from '#domain/calendar/dates.ts';
import { type Contract, closingDateOf } from '#domain/contract/contract.ts';
import { audiencesOf, may, type Relation } from '#domain/contract/rights.ts';
import { isDone, type Step } from '#domain/contract/step.ts';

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
export function dueSteps(contract: Contract, relation: Relation, today: CalendarDate): Step[] {
  if (!stillHears(contract, relation, today)) return [];
  const horizon = addDays(today, DAYS_AHEAD);
  return contract.steps
    .filter(
      (step) => !isDone(step) && step.dueDate <= horizon && audiencesOf(relation).includes(step.audience),
    )
    .sort((one, other) => one.dueDate.localeCompare(other.dueDate));
}
