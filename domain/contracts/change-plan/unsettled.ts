import { formatDay } from '../../calendar/format.ts';
import { toAnswer } from '../dates-needed.ts';
import type { ContractRecord } from '../record.ts';
import type { PlanOffer } from './offer.ts';

interface Unsettled {
  lead: string;
  rest: string;
}

/** Only this many steps of a long list, such as Colorado's, are named. */
const MOST_NAMED = 8;

function aboutOffer({ plan_name, is_new, wrong_dates, assumed }: PlanOffer): Unsettled[] {
  if (is_new)
    return [
      {
        lead: 'This state has a plan of its own.',
        rest: `${plan_name} counts the deadlines as its form does.`,
      },
    ];
  const doubts = [
    ...wrong_dates.map(({ title, before, after }) => ({
      lead: `Check “${title}”.`,
      rest: `It shows ${formatDay(before)}, and the form gives ${formatDay(after)}.`,
    })),
    ...assumed.map(({ title, due_date }) => ({
      lead: `Check “${title}”.`,
      rest: `It shows ${formatDay(due_date)}, from days that may not be the contract's.`,
    })),
  ];
  return doubts.length > 0
    ? doubts
    : [
        {
          lead: 'Deadlines may be missing.',
          rest: 'This timeline lacks some that such a contract usually has.',
        },
      ];
}

type Dates = Pick<ContractRecord, 'dates_needed' | 'plan_offer'>;

/** A date is missing or wrong, which is reason enough for a digest. A mere offer of another plan is not. */
export function isPressing({ dates_needed = [], plan_offer }: Dates): boolean {
  return [dates_needed, plan_offer?.wrong_dates, plan_offer?.assumed].some((list) => list?.length);
}

/** What a contract's page, Today and the digest tell its team about dates that are missing or in doubt. */
export function tellUnsettled({ dates_needed = [], plan_offer }: Dates): Unsettled[] {
  const titles = toAnswer(dates_needed).map(({ title }) => title);
  const more = titles.length > MOST_NAMED ? [`and ${titles.length - MOST_NAMED} more`] : [];
  const needed = {
    lead: `${titles.length} ${titles.length === 1 ? 'date' : 'dates'} needed from the signed contract:`,
    rest: `${[...titles.slice(0, MOST_NAMED), ...more].join('; ')}.`,
  };
  return [...(plan_offer ? aboutOffer(plan_offer) : []), ...(titles.length > 0 ? [needed] : [])];
}
