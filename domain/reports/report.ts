import { formatMonth } from '../calendar/format.ts';
import { CANCELLATION_REASONS } from '../contracts/cancellation.ts';
import { toDollars } from '../money.ts';
import {
  type Band,
  type Counted,
  ESCROW_BANDS,
  escrowDaysOf,
  figuresOf,
  type Period,
  SLIP_BANDS,
  slipDaysOf,
} from './figures.ts';

export interface Figure {
  /** Identifies the figure, for listing the contracts behind it. */
  key: string;
  label: string;
  count: number;
  /** In dollars. A contract without a price adds nothing. */
  volume: number;
}

/** In days. Both are null where nothing closed. */
export interface Spread {
  median: number | null;
  average: number | null;
  bands: Figure[];
}

export interface StepRate {
  /** `key` lists the contracts on which the step was completed, and `late_key` those on which it was late. */
  key: string;
  late_key: string;
  title: string;
  completed: number;
  on_time: number;
}

export interface Report {
  pending: Figure;
  closed: Figure;
  cancelled: Figure;
  closings_ahead: Figure[];
  closed_by_month: Figure[];
  days_to_close: Spread;
  /** `rate` is the cancelled share of the deals that ended, from 0 to 1. */
  fall_through: { rate: number | null; reasons: Figure[] };
  slip: Spread;
  steps: StepRate[];
}

export type StepTally = Pick<StepRate, 'title' | 'completed' | 'on_time'>;

/** Every month from the first to the last, so that an empty one shows as such. */
function monthsSpanning(months: string[]): string[] {
  const numbers = months.map((month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1);
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => {
    const month = first + index;
    return `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, '0')}`;
  });
}

function middleOf(values: number[]): Omit<Spread, 'bands'> {
  const sorted = values.toSorted((one, other) => one - other);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (low === undefined || high === undefined) return { median: null, average: null };
  const average = sorted.reduce((sum, value) => sum + value, 0) / sorted.length;
  return { median: (low + high) / 2, average: Math.round(average * 10) / 10 || 0 };
}

/** `deals` holds no archived contract. */
export function reportOf(deals: readonly Counted[], steps: readonly StepTally[], period: Period): Report {
  const groups = new Map<string, Counted[]>();
  for (const deal of deals) {
    for (const key of figuresOf(deal, period)) {
      if (!groups.get(key)?.push(deal)) groups.set(key, [deal]);
    }
  }

  function figure(key: string, label: string): Figure {
    const group = groups.get(key) ?? [];
    return {
      key,
      label,
      count: group.length,
      volume: toDollars(group.reduce((sum, deal) => sum + (deal.sale_price_cents ?? 0), 0)),
    };
  }
  const byMonth = (prefix: string): Figure[] =>
    monthsSpanning(
      [...groups.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    ).map((month) => figure(prefix + month, formatMonth(month)));
  const spread = (prefix: string, bands: Band[], daysOf: (deal: Counted) => number | null): Spread => ({
    ...middleOf((groups.get('closed') ?? []).flatMap((deal) => daysOf(deal) ?? [])),
    bands: bands.map(({ key, label }) => figure(prefix + key, label)),
  });

  const [closed, cancelled] = [figure('closed', 'Closed'), figure('cancelled', 'Cancelled')];
  const ended = closed.count + cancelled.count;
  const reasons = Object.entries(CANCELLATION_REASONS).map(([reason, label]) =>
    figure(`cancelled:${reason}`, label),
  );
  return {
    pending: figure('pending', 'Pending'),
    closed,
    cancelled,
    closings_ahead: byMonth('ahead:'),
    closed_by_month: byMonth('closed:'),
    days_to_close: spread('escrow:', ESCROW_BANDS, escrowDaysOf),
    fall_through: {
      rate: ended > 0 ? cancelled.count / ended : null,
      reasons: reasons.filter(({ count }) => count > 0).sort((one, other) => other.count - one.count),
    },
    slip: spread('slip:', SLIP_BANDS, slipDaysOf),
    steps: steps
      .map((step) => ({ key: `step:${step.title}`, late_key: `late:${step.title}`, ...step }))
      .sort(
        (one, other) =>
          one.on_time / one.completed - other.on_time / other.completed || (one.title < other.title ? -1 : 1),
      ),
  };
}
