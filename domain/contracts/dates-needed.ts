import type { CalendarDate } from '../calendar/dates.ts';
import { anchorStep } from '../plans/dependencies.ts';
import type { PlanStep } from '../plans/plan.ts';
import { type Blanks, type Contract, saleClosedOn } from './contract.ts';
import { audiencesOf, type Relation } from './rights.ts';
import { TIME_OF_DAY } from './schedule/terms.ts';
import { countFrom, type Timeline } from './schedule/timeline.ts';

/** A deadline that the signed contract must supply. */
export interface DateNeeded {
  step_id: string;
  title: string;
  /** How its days would be counted. Null for the Time of Day Deadline, which is a time. */
  timing: PlanStep['timing'] | null;
  /** It has its days, and gets its date once this other needed step has one. */
  waits_for: string | null;
  /** The date that the plan's default days give, if it fell outside the escrow. */
  counted: CalendarDate | null;
}

export function describeNeeded(
  { needed, timeOfDay }: Omit<Blanks, 'leftOut'>,
  timeline: Timeline,
): DateNeeded[] {
  const steps = needed.map(({ id, title, timing }): DateNeeded => {
    const { anchor, days } = timing;
    const parent = anchorStep(anchor, [...needed, ...timeline.steps]);
    const waits = days !== null && needed.some((step) => step === parent);
    const canCount = days !== null && !waits && (parent || anchor === 'acceptance');
    return {
      step_id: id,
      title,
      timing,
      waits_for: waits && parent ? parent.id : null,
      counted: canCount ? countFrom({ ...timing, days }, timeline).date : null,
    };
  });
  const time = {
    step_id: TIME_OF_DAY.id,
    title: TIME_OF_DAY.title,
    timing: null,
    waits_for: null,
    counted: null,
  };
  return timeOfDay && timeOfDay.time === undefined ? [time, ...steps] : steps;
}

/** A deal that has ended needs no more dates. */
export function isUnderWay(contract: Contract): boolean {
  return contract.status === 'Pending' && saleClosedOn(contract) === null;
}

export function datesNeeded(contract: Contract): DateNeeded[] {
  return isUnderWay(contract) ? describeNeeded(contract, contract) : [];
}

/** Follows a list of dates in a message or on a link's page, whose reader could not otherwise tell that it is incomplete. */
export const DATES_TO_COME = {
  title: 'More dates will follow',
  text: 'Some deadlines of the signed contract are not on this calendar yet. They still apply.',
};

/** Whether a date that this reader will see is still needed. */
export function hasDatesToCome(contract: Contract, relation: Relation): boolean {
  const seen = audiencesOf(relation, contract.side);
  const hidden = contract.needed.filter(({ audience }) => !seen.includes(audience)).map(({ id }) => id);
  return datesNeeded(contract).some(({ step_id }) => !hidden.includes(step_id));
}

/** The dates that the team must enter. The others are counted from these. */
export const toAnswer = (needed: readonly DateNeeded[]): DateNeeded[] =>
  needed.filter(({ waits_for }) => !waits_for);
