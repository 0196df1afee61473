import { type CalendarDate, daysBetween, type Instant } from '../calendar/dates.ts';
import { todayAt } from '../calendar/wall-clock.ts';
import { reviewDueAfter } from '../contracts/checklist/periods.ts';
import type { ContractFacts } from './facts.ts';
import type { ReviewOutcome } from './file-facts.ts';

/** Inclusive. It filters by the day that a deal closed or was cancelled. Pending deals are not filtered. */
export interface Period {
  from?: CalendarDate | undefined;
  to?: CalendarDate | undefined;
}

export interface Counting extends Period {
  /** The report's instant, at which a waiting document is late or not. */
  at: Instant;
}

export const COUNTED_FACTS = [
  'agent_email',
  'status',
  'time_zone',
  'sale_price_cents',
  'acceptance_date',
  'first_closing_date',
  'closing_date',
  'closed_on',
  'cancellation_counts_on',
  'cancellation_reason',
  'open_items',
  'is_complete',
  'is_empty',
  'waiting_on',
] as const;

/** A contract's like decisions in the period. `review_days` was in force when they were made. */
export interface ReviewTally extends Pick<ReviewOutcome, 'decision' | 'business_days'> {
  review_days: number;
  documents: number;
}

export interface Counted extends Pick<ContractFacts, (typeof COUNTED_FACTS)[number]> {
  /** Its brokerage's, at the report's instant. */
  review_days: number;
  reviews: ReviewTally[];
}

export interface Band {
  key: string;
  label: string;
  upTo: number;
}

const BEYOND = Number.POSITIVE_INFINITY;

export const ESCROW_BANDS: Band[] = [
  { key: '0-14', label: 'Up to 14 days', upTo: 14 },
  { key: '15-30', label: '15 to 30 days', upTo: 30 },
  { key: '31-45', label: '31 to 45 days', upTo: 45 },
  { key: '46-60', label: '46 to 60 days', upTo: 60 },
  { key: '61+', label: 'Over 60 days', upTo: BEYOND },
];

export const SLIP_BANDS: Band[] = [
  { key: 'early', label: 'Early', upTo: -1 },
  { key: 'on-time', label: 'On the day', upTo: 0 },
  { key: '1-7', label: '1 to 7 days late', upTo: 7 },
  { key: '8-14', label: '8 to 14 days late', upTo: 14 },
  { key: '15+', label: 'Over 14 days late', upTo: BEYOND },
];

export const REVIEW_BANDS: Band[] = [
  { key: '0', label: 'The same day', upTo: 0 },
  { key: '1', label: '1 business day', upTo: 1 },
  { key: '2-3', label: '2 to 3 business days', upTo: 3 },
  { key: '4-5', label: '4 to 5 business days', upTo: 5 },
  { key: '6+', label: 'Over 5 business days', upTo: BEYOND },
];

const bandOf = (bands: Band[], days: number): string | undefined =>
  bands.find(({ upTo }) => days <= upTo)?.key;
const isIn = (date: CalendarDate | null, { from, to }: Period): date is CalendarDate =>
  date !== null && date >= (from ?? date) && date <= (to ?? date);

export const escrowDaysOf = (deal: Counted): number =>
  daysBetween(deal.acceptance_date, deal.closed_on ?? deal.closing_date);
export const slipDaysOf = (deal: Counted): number | null =>
  deal.first_closing_date === null
    ? null
    : daysBetween(deal.first_closing_date, deal.closed_on ?? deal.closing_date);

/** The first key is the deal's stage. There is none for a deal that ended outside the period. */
function dealFiguresOf(deal: Counted, period: Period): string[] {
  if (deal.status === 'Pending' && !deal.closed_on)
    return ['pending', `ahead:${deal.closing_date.slice(0, 7)}`];
  if (deal.status === 'Cancelled' && isIn(deal.cancellation_counts_on, period))
    return ['cancelled', `cancelled:${deal.cancellation_reason}`];
  if (!isIn(deal.closed_on, period)) return [];
  const slip = slipDaysOf(deal);
  return [
    'closed',
    `closed:${deal.closed_on.slice(0, 7)}`,
    `escrow:${bandOf(ESCROW_BANDS, escrowDaysOf(deal))}`,
    ...(slip === null ? [] : [`slip:${bandOf(SLIP_BANDS, slip)}`]),
    ...(slip !== null && slip > 0 ? ['slip:late'] : []),
  ];
}

function checklistFiguresOf(
  { open_items, is_complete, is_empty }: Counted,
  stage: string | undefined,
): string[] {
  if (!stage || open_items === null) return [];
  if (is_empty) return ['filed', 'empty'];
  return is_complete ? ['filed'] : ['filed', 'incomplete', `incomplete:${stage}`];
}

function waitingFiguresOf({ waiting_on, review_days, time_zone }: Counted, at: Instant): string[] {
  if (!waiting_on) return [];
  return todayAt(at, time_zone) > reviewDueAfter(waiting_on, review_days)
    ? ['waiting', 'waiting:late']
    : ['waiting'];
}

export const reviewFiguresOf = ({ decision, business_days, review_days }: ReviewTally): string[] => [
  'review',
  `review:${bandOf(REVIEW_BANDS, business_days)}`,
  ...(business_days > review_days ? ['review:late'] : []),
  ...(decision === 'returned' ? ['review:returned'] : []),
];

/** The keys of the figures that a contract counts in. Totals and the lists behind them both come from this. */
export function figuresOf(deal: Counted, counting: Counting): string[] {
  const ofDeal = dealFiguresOf(deal, counting);
  return [
    ...ofDeal,
    ...checklistFiguresOf(deal, ofDeal[0]),
    ...waitingFiguresOf(deal, counting.at),
    ...new Set(deal.reviews.flatMap(reviewFiguresOf)),
  ];
}
