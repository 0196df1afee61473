import { formatMonth } from '#domain/calendar/format.ts';
import { CANCELLATION_REASONS } from '#domain/contracts/cancellation.ts';
import { type Band, ESCROW_BANDS, SLIP_BANDS } from '#domain/reports/figures.ts';

const COMPACT = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  notation: 'compact',
  maximumSignificantDigits: 3,
});

/** `$1.24M` */
export const roughDollars = (amount: number): string => COMPACT.format(amount);

/** Never rounds to 0% or 100%, unless the share is exactly that. */
export function percent(share: number): string {
  const whole = Math.round(share * 100);
  return `${share > 0 && share < 1 ? Math.min(Math.max(whole, 1), 99) : whole}%`;
}

const bandIn = (bands: Band[], key: string): string =>
  bands.find((band) => band.key === key)?.label.toLowerCase() ?? key;
const REASONS: Record<string, string> = CANCELLATION_REASONS;

/** The heading over the contracts behind a figure. */
export function describeFigure(key: string): string {
  const [, kind = '', part = ''] = /^([^:]*):?(.*)$/s.exec(key) ?? [];
  const headings = new Map([
    ['pending', 'Pending contracts'],
    ['ahead', `Due to close in ${formatMonth(part)}`],
    ['closed', part ? `Closed in ${formatMonth(part)}` : 'Closed contracts'],
    ['cancelled', part ? `Cancelled: ${REASONS[part] ?? part}` : 'Cancelled contracts'],
    ['escrow', `Closed in ${bandIn(ESCROW_BANDS, part)}`],
    ['slip', `Closed ${bandIn(SLIP_BANDS, part)}`],
    ['step', `Completed: ${part}`],
    ['late', `Completed late: ${part}`],
  ]);
  return headings.get(kind) ?? 'Contracts';
}
