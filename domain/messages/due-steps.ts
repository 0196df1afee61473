import { addDays, type CalendarDate } from '../calendar/dates.ts';
import type { WallClock } from '../calendar/wall-clock.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import type { AwaitedStep } from '../contracts/awaited.ts';
import { awaitedAmong, closingOf, lastsPast } from '../contracts/awaited.ts';
import { planOffer } from '../contracts/change-plan/offer.ts';
import { isPressing } from '../contracts/change-plan/unsettled.ts';
import { type Contract, closingDateOf } from '../contracts/contract.ts';
import { datesNeeded } from '../contracts/dates-needed.ts';
import { END_OF_DAY } from '../contracts/progress.ts';
import type { ContractRecord, StepRecord } from '../contracts/record.ts';
import { toStepRecord } from '../contracts/record.ts';
import { audiencesOf, may, type Relation } from '../contracts/rights.ts';

/** "Within 48 hours" is today and the next two days, at the property. */
export const DAYS_AHEAD = 2;

/** People outside the team stop getting reminders this long after closing, even if steps remain open. */
export const DAYS_AFTER_CLOSING = 14;

/** Everyone whom a contract names. */
export function addressesOn({ agent, parties, createdBy }: Contract): string[] {
  const addresses = [agent.email, ...parties.map(({ email }) => email), createdBy];
  return [...new Set(addresses.filter((email) => email !== null))];
}

/** The last local date on which someone gets mail about an open contract. Null (no limit) for the team. */
function lastDayOfMail(contract: Contract, relation: Relation): CalendarDate | null {
  return may(relation, 'internal') ? null : addDays(closingDateOf(contract), DAYS_AFTER_CLOSING);
}

const isOpen = ({ status, archive }: Contract): boolean => status === 'Pending' && !archive;

/** `today` is the date at the property. */
export function stillHears(contract: Contract, relation: Relation, today: CalendarDate): boolean {
  return isOpen(contract) && today <= (lastDayOfMail(contract, relation) ?? today);
}

export type DueStep = Pick<StepRecord, 'title' | 'due_date' | 'due_time' | 'status' | 'responsible'>;

/** A span of time, by the clock at the property, in which a contract belongs in someone's digest. */
export interface DigestWindow {
  /** The earliest due date that the digest would then show. */
  due: CalendarDate | null;
  from: CalendarDate | null;
  until: string | null;
  /** An imported contract is no reason to mail anyone on its first day, while the team brings it up to date. */
  quietOn: CalendarDate | null;
}

const firstDayOf = ({ due_date }: DueStep): CalendarDate => addDays(due_date, -DAYS_AHEAD);

/** The steps that are in someone's digest from their first day, earliest first. This is the whole rule of what is due. */
function stepWindows(contract: Contract, relation: Relation): AwaitedStep[] {
  if (!isOpen(contract)) return [];
  const audiences = audiencesOf(relation, contract.side);
  const seen = contract.steps.map(toStepRecord).filter(({ audience }) => audiences.includes(audience));
  const lastDay = lastDayOfMail(contract, relation);
  const end = lastDay && `${lastDay} ${END_OF_DAY}`;
  return awaitedAmong(seen, closingOf(contract), may(relation, 'internal'))
    .map(({ step, until }) => ({
      step,
      until: until && end && end < until ? end : (until ?? end),
    }))
    .sort((one, other) => one.step.due_date.localeCompare(other.step.due_date));
}

/** The steps that a digest lists for someone, earliest first. */
export function dueSteps(contract: Contract, relation: Relation, now: WallClock): DueStep[] {
  return stepWindows(contract, relation)
    .filter((window) => firstDayOf(window.step) <= now.date && lastsPast(window, now))
    .map(({ step: { title, due_date, due_time, status, responsible } }) => ({
      title,
      due_date,
      due_time,
      status,
      responsible,
    }));
}

/** The team's digest also asks for the dates that are still needed. */
export function datesAsked(
  contract: Contract,
  relation: Relation,
): Pick<ContractRecord, 'dates_needed' | 'plan_offer'> {
  return may(relation, 'internal')
    ? { dates_needed: datesNeeded(contract), plan_offer: planOffer(contract) }
    : {};
}

/** The same rule in a form that a view can store, to find who needs a digest without loading contracts. */
export function digestWindows(contract: Contract, relation: Relation): DigestWindow[] {
  const steps = stepWindows(contract, relation);
  const quietOn = contract.imported ? todayAt(contract.createdAt, contract.property.timeZone) : null;
  if (isOpen(contract) && isPressing(datesAsked(contract, relation))) {
    const due = steps[0]?.step.due_date ?? null;
    return [{ due, from: null, until: null, quietOn }];
  }
  // A window that opens later than another, and closes no later, adds nothing.
  const covers = (one: AwaitedStep, other: AwaitedStep): boolean =>
    one.until === null || (other.until !== null && other.until <= one.until);
  return steps
    .filter((window, index) => !steps.slice(0, index).some((earlier) => covers(earlier, window)))
    .map(({ step, until }) => ({ due: step.due_date, from: firstDayOf(step), until, quietOn }));
}
