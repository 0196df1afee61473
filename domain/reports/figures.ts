import { type CalendarDate, daysBetween } from '../calendar/dates.ts';
import type { ContractFacts } from './facts.ts';

/** Inclusive. It filters by the day that a deal closed or was cancelled. Pending deals are not filtered. */
export interface Period {
  from?: CalendarDate | undefined;
  to?: CalendarDate | undefined;
}

export type Counted = Pick<
  ContractFacts,
  | 'status'
  | 'sale_price_cents'
  | 'acceptance_date'
  | 'first_closing_date'
  | 'closing_date'
  | 'closed_on'
  | 'cancellation_counts_on'
  | 'cancellation_reason'
>;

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

/** The keys of the figures that a contract counts in. Totals and the lists behind them both come from this. */
export function figuresOf(deal: Counted, period: Period): string[] {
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
  ];
}
