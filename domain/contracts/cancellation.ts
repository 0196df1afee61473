import type { CalendarDate } from '../calendar/dates.ts';

export const CANCELLATION_REASONS = {
  inspection: 'Inspection',
  financing: 'Financing',
  appraisal: 'Appraisal',
  title: 'Title',
  hoa: 'HOA documents',
  'home-sale': "Buyer's home did not sell",
  buyer: 'Buyer withdrew',
  seller: 'Seller withdrew',
  mutual: 'Mutual agreement',
  other: 'Other',
  unknown: 'Not known',
} as const;

export const EARNEST_MONEY_OUTCOMES = {
  buyer: 'Returned to the buyer',
  seller: 'Kept by the seller',
  split: 'Split between them',
  disputed: 'In dispute',
  undecided: 'Not settled yet',
  none: 'None was deposited',
  unknown: 'Not known',
} as const;

export interface Cancellation {
  /** Null when an imported row did not give the day. */
  cancelledOn: CalendarDate | null;
  reason: keyof typeof CANCELLATION_REASONS;
  /** Visible only to the team. */
  details: string;
  earnestMoney: keyof typeof EARNEST_MONEY_OUTCOMES;
}
