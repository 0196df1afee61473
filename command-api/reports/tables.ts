import type { Instant } from '#domain/calendar/dates.ts';
import { CANCELLATION_REASONS, EARNEST_MONEY_OUTCOMES } from '#domain/contract/cancellation.ts';
import { REVIEW_LABELS } from '#domain/contract/filing.ts';
import type { Period } from '#domain/reports/figures.ts';
import type { Figure, Report, Spread } from '#domain/reports/report.ts';
import type { Cell } from '../http/csv.ts';
import type { Logged } from './schemas.ts';

const COLUMNS: Record<string, (contract: NonNullable<Logged['contract']>) => Cell> = {
  Status: (contract) => contract.contract_status,
  Address: (contract) => contract.address,
  Agent: (contract) => contract.agent_email,
  Side: (contract) => contract.side,
  Buyer: (contract) => contract.buyer_name,
  Seller: (contract) => contract.seller_name,
  'Sale Price': (contract) => contract.sale_price,
  'Earnest Money': (contract) => contract.earnest_money,
  'Acceptance Date': (contract) => contract.contract_acceptance_date,
  'First Closing Date': (contract) => contract.first_closing_date,
  'Closing Date': (contract) => contract.closing_date,
  'Closed On': (contract) => contract.closed_on,
  'Cancelled On': (contract) => contract.cancelled_on,
  'Cancellation Reason': ({ cancellation_reason: reason }) => reason && CANCELLATION_REASONS[reason],
  'Earnest Money Outcome': ({ earnest_money_outcome: outcome }) => outcome && EARNEST_MONEY_OUTCOMES[outcome],
  Review: ({ review_state: state }) => state && REVIEW_LABELS[state],
  'Reviewed By': (contract) => contract.reviewed_by,
  'Reviewed On': (contract) => contract.reviewed_on,
  Archived: (contract) => (contract.archived ? 'Yes' : 'No'),
  'Contract ID': (contract) => contract.contract_id,
};

export function contractsTable(rows: readonly Logged[]): Cell[][] {
  const cellsOf = ({ contract }: Logged): Cell[] =>
    Object.values(COLUMNS).map((cell, index) =>
      contract ? cell(contract) : index === 0 ? 'Reassigned or released' : null,
    );
  return [['File Number', ...Object.keys(COLUMNS)], ...rows.map((row) => [row.file_number, ...cellsOf(row)])];
}

const percent = (share: number | null): Cell => (share === null ? null : Math.round(share * 1000) / 10);

export function reportTable(report: Report, knownAt: Instant, { from, to }: Period): Cell[][] {
  const figures = (section: string, all: Figure[]): Cell[][] =>
    all.map(({ label, count, volume }) => [section, label, count, volume, null, null]);
  const spread = (section: string, { median, average, bands }: Spread): Cell[][] => [
    [section, 'Median', null, null, median, null],
    [section, 'Average', null, null, average, null],
    ...figures(section, bands),
  ];
  return [
    ['Report', 'Figure', 'Count', 'Volume', 'Days', 'Percent'],
    ['Shown', `As known at ${knownAt}`, null, null, null, null],
    ['Shown', `Period from ${from ?? 'any day'} to ${to ?? 'any day'}`, null, null, null, null],
    ...figures('Summary', [report.pending, report.closed, report.cancelled]),
    ...figures('Closings ahead', report.closings_ahead),
    ...figures('Closed by month', report.closed_by_month),
    ...spread('Days from acceptance to closing', report.days_to_close),
    ['Fall-through', 'Rate', null, null, null, percent(report.fall_through.rate)],
    ...figures('Fall-through', report.fall_through.reasons),
    ...spread('How far closings slip', report.slip),
    ...report.steps.map(({ title, completed, on_time }) => [
      'On time by step',
      title,
      completed,
      null,
      null,
      percent(on_time / completed),
    ]),
  ];
}
