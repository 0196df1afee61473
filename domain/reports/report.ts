import { formatMonth } from '../calendar/format.ts';
import { CANCELLATION_REASONS } from '../contracts/cancellation.ts';
import { type AgentFigures, compareAgents } from './agents.ts';
import {
  type Band,
  type Counted,
  type Counting,
  ESCROW_BANDS,
  escrowDaysOf,
  figuresOf,
  SLIP_BANDS,
  slipDaysOf,
} from './figures.ts';
import { type StepRate, type StepTally, type StepTotal, stepRatesOf, stepTotalOf } from './steps.ts';
import { type IncompleteFiles, incompleteFilesOf, type ReviewTimes, reviewTimesOf } from './supervision.ts';
import { type Figure, fallThroughOf, middleOf, tallyOf } from './tally.ts';

/** In days. Both are null where nothing closed. */
export interface Spread {
  median: number | null;
  average: number | null;
  bands: Figure[];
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
  /** `late` is every closing after the date first agreed. */
  slip: Spread & { late: Figure };
  steps: StepRate[];
  all_steps: StepTotal;
  agents: AgentFigures[];
  review_times: ReviewTimes;
  files: IncompleteFiles;
}

/** Every month from the first to the last, so that an empty one shows as such. */
function monthsSpanning(months: string[]): string[] {
  const numbers = months.map((month) => Number(month.slice(0, 4)) * 12 + Number(month.slice(5)) - 1);
  const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => {
    const month = first + index;
    return `${Math.floor(month / 12)}-${String((month % 12) + 1).padStart(2, '0')}`;
  });
}

/** `deals` holds no archived contract. */
export function reportOf(deals: readonly Counted[], steps: readonly StepTally[], counting: Counting): Report {
  const keyed = deals.map((deal) => ({ deal, keys: figuresOf(deal, counting) }));
  const tally = tallyOf(keyed);
  const { figure, dealsIn } = tally;

  const byMonth = (prefix: string): Figure[] =>
    monthsSpanning(
      tally.keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length)),
    ).map((month) => figure(prefix + month, formatMonth(month)));
  const spread = (prefix: string, bands: Band[], daysOf: (deal: Counted) => number | null): Spread => ({
    ...middleOf(dealsIn('closed').flatMap((deal) => daysOf(deal) ?? [])),
    bands: bands.map(({ key, label }) => figure(prefix + key, label)),
  });
  const reasons = Object.entries(CANCELLATION_REASONS).map(([reason, label]) =>
    figure(`cancelled:${reason}`, label),
  );
  return {
    pending: figure('pending', 'Pending'),
    closed: figure('closed', 'Closed'),
    cancelled: figure('cancelled', 'Cancelled'),
    closings_ahead: byMonth('ahead:'),
    closed_by_month: byMonth('closed:'),
    days_to_close: spread('escrow:', ESCROW_BANDS, escrowDaysOf),
    fall_through: {
      rate: fallThroughOf(tally),
      reasons: reasons.filter(({ count }) => count > 0).sort((one, other) => other.count - one.count),
    },
    slip: { ...spread('slip:', SLIP_BANDS, slipDaysOf), late: figure('slip:late', 'Late') },
    steps: stepRatesOf(steps),
    all_steps: stepTotalOf(steps),
    agents: compareAgents(keyed, steps),
    review_times: reviewTimesOf(tally),
    files: incompleteFilesOf(tally),
  };
}
