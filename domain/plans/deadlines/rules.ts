import type { HolidayList } from './holidays.ts';

type ClosedDay = 'stays' | 'moves forward' | 'moves back';

/** One way of counting days. The day of the event that starts the count is day 0. */
export interface Rule {
  label: string;
  /** Which way its form counts. Any rule takes 0 days, which checks a written-in date. */
  direction: 'after' | 'before' | 'both';
  holidays: HolidayList;
  /** What becomes of a last day that is closed. */
  closedLastDay: ClosedDay;
  /** How a written-in date on a closed day moves, if the form treats it differently. Not for the closing. */
  closedWrittenDay?: ClosedDay;
  /** The form is filled in with dates, and not with numbers of days. */
  writesDates?: true;
  /** A period of up to this many days counts only open days. Longer ones count every day. */
  openDaysUpTo?: number;
  saturdayIsOpen?: true;
  /** The days must lie wholly between the two dates. */
  fullDays?: true;
  /** The result is the first day after a waiting period, not the last day of a period. */
  notBefore?: true;
  /** `HH:mm` at the property. Otherwise the day runs to its end. */
  endsAt?: string;
  /** What no source confirmed, or where sources differ. The rule then gives the safer date. */
  doubt?: string;
}

const ALWAYS = Number.POSITIVE_INFINITY;

const TEXAS = {
  holidays: 'texas',
  doubt:
    'The form does not say whether a weekend holiday is observed on a weekday, so that weekday counts as open. Its holidays are those of form 20-19: form 20-18 names none.',
} as const;
const WASHINGTON_PERIOD = {
  holidays: 'washington',
  closedLastDay: 'moves forward',
  closedWrittenDay: 'stays',
  openDaysUpTo: 5,
  endsAt: '21:00',
} as const;
const TRID = {
  holidays: 'federalActual',
  closedLastDay: 'stays',
  openDaysUpTo: ALWAYS,
  saturdayIsOpen: true,
} as const;

const PRESETS = {
  calendar: { label: 'Calendar days', direction: 'both', holidays: 'federal', closedLastDay: 'stays' },
  business: {
    label: 'Business days (federal holidays)',
    direction: 'both',
    holidays: 'federal',
    closedLastDay: 'stays',
    openDaysUpTo: ALWAYS,
  },
  'az.after': {
    label: 'Arizona: days after',
    direction: 'after',
    holidays: 'federal',
    closedLastDay: 'stays',
  },
  'az.prior': {
    label: 'Arizona: full days prior',
    direction: 'before',
    holidays: 'federal',
    closedLastDay: 'stays',
    fullDays: true,
    doubt:
      'No source confirmed that the days must lie wholly between the two dates. That reading gives the earlier date.',
  },
  'az.closing': {
    label: 'Arizona: close of escrow',
    direction: 'after',
    holidays: 'federal',
    closedLastDay: 'moves forward',
  },
  'ca.after': {
    label: 'California: days after',
    direction: 'after',
    holidays: 'california',
    closedLastDay: 'moves forward',
  },
  'ca.prior': {
    label: 'California: days prior',
    direction: 'before',
    holidays: 'california',
    closedLastDay: 'moves forward',
  },
  'ca.business': {
    label: 'California: business days',
    direction: 'after',
    holidays: 'california',
    closedLastDay: 'stays',
    openDaysUpTo: ALWAYS,
  },
  'tx.calendar': {
    label: 'Texas: calendar days',
    direction: 'both',
    holidays: 'texas',
    closedLastDay: 'stays',
  },
  'tx.option': {
    label: 'Texas: option period',
    direction: 'after',
    holidays: 'texas',
    closedLastDay: 'stays',
    endsAt: '17:00',
  },
  'tx.funds': {
    label: 'Texas: earnest money and option fee',
    direction: 'after',
    closedLastDay: 'moves forward',
    ...TEXAS,
  },
  'fl.after': {
    label: 'Florida: days after',
    direction: 'after',
    holidays: 'federal',
    closedLastDay: 'moves forward',
  },
  'fl.prior': {
    label: 'Florida: days prior',
    direction: 'before',
    holidays: 'federal',
    closedLastDay: 'moves back',
    closedWrittenDay: 'moves forward',
    doubt:
      'Standard F of the form extends a date counted back to the next open day, and some who explain it count on backward. It is moved back, to the earlier date.',
  },
  'co.noroll': {
    label: 'Colorado: deadlines do not extend',
    direction: 'both',
    holidays: 'colorado',
    closedLastDay: 'stays',
    writesDates: true,
  },
  'co.roll': {
    label: 'Colorado: deadlines extend',
    direction: 'after',
    holidays: 'colorado',
    closedLastDay: 'moves forward',
    writesDates: true,
  },
  'wa.period': { label: 'Washington: period', direction: 'after', ...WASHINGTON_PERIOD },
  'wa.prior': { label: 'Washington: days prior', direction: 'before', ...WASHINGTON_PERIOD },
  'wa.closing': {
    label: 'Washington: closing',
    direction: 'after',
    holidays: 'washington',
    closedLastDay: 'moves forward',
  },
  'wa.possession': {
    label: 'Washington: possession',
    direction: 'after',
    holidays: 'washington',
    closedLastDay: 'stays',
    endsAt: '21:00',
  },
  'trid.specific': { label: 'Closing Disclosure: business days', direction: 'both', ...TRID },
  'trid.earliestClosing': {
    label: 'Closing Disclosure: earliest signing',
    direction: 'after',
    notBefore: true,
    ...TRID,
  },
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof PRESETS;
export const RULES: Record<RuleId, Rule> = PRESETS;
export const RULE_IDS = Object.keys(RULES) as RuleId[];

export const MAX_DAYS = 730;

/** The rule that a closing date goes through. Washington's form moves a closing, unlike its other dates. */
export function closingRule(id: RuleId): RuleId {
  return RULES[id].holidays === 'washington' ? 'wa.closing' : id;
}

/** Why a rule cannot count so many days, if it cannot. */
export function directionProblem(id: RuleId, days: number): string | undefined {
  const { label, direction } = RULES[id];
  if (direction === 'after' && days < 0)
    return `"${label}" counts only forward, so its days cannot be negative`;
  if (direction === 'before' && days > 0) return `"${label}" counts only back, so its days must be negative`;
  return undefined;
}
