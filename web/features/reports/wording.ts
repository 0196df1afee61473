import { formatMonth } from '#domain/calendar/format.ts';
import { CANCELLATION_REASONS } from '#domain/contracts/cancellation.ts';
import { parseFigureKey } from '#domain/reports/figure-key.ts';
import { type Band, ESCROW_BANDS, REVIEW_BANDS, SLIP_BANDS } from '#domain/reports/figures.ts';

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

const HEADINGS = new Map([
  ['pending', 'Pending contracts'],
  ['closed', 'Closed contracts'],
  ['cancelled', 'Cancelled contracts'],
  ['slip:late', 'Closed after the date first agreed'],
  ['step', 'Contracts with a completed step'],
  ['late', 'Contracts with a step completed late'],
  ['filed', 'Contracts on file'],
  ['incomplete', 'Incomplete files'],
  ['empty', 'Files with no checklist and no documents'],
  ['review', 'Files with a reviewed document'],
  ['review:late', 'Files with a document reviewed late'],
  ['review:returned', 'Files with a returned document'],
  ['waiting', 'Files waiting for review'],
  ['waiting:late', 'Files waiting past the review period'],
]);

const headingsOfPart = (part: string): Map<string, string> =>
  new Map([
    ['ahead', `Due to close in ${formatMonth(part)}`],
    ['closed', `Closed in ${formatMonth(part)}`],
    ['cancelled', `Cancelled: ${REASONS[part] ?? part}`],
    ['escrow', `Closed in ${bandIn(ESCROW_BANDS, part)}`],
    ['slip', `Closed ${bandIn(SLIP_BANDS, part)}`],
    ['step', `Completed: ${part}`],
    ['late', `Completed late: ${part}`],
    ['incomplete', `Incomplete files: ${part}`],
    ['review', `Files with a document reviewed in ${bandIn(REVIEW_BANDS, part)}`],
  ]);

/** The heading over the contracts behind a figure. */
export function describeFigure(figure: string, nameOf: (email: string) => string): string {
  const { agent, key, kind, part = '' } = parseFigureKey(figure);
  const heading = HEADINGS.get(key) ?? headingsOfPart(part).get(kind) ?? 'Contracts';
  return agent ? `${heading}: ${nameOf(agent)}` : heading;
}
