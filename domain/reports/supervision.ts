import { REVIEW_BANDS } from './figures.ts';
import { type Figure, middleOf, type ReviewFigure, type Tally } from './tally.ts';

export interface IncompleteFiles {
  /** The report's contracts that are on file with a brokerage. */
  filed: Figure;
  incomplete: Figure;
  /** The incomplete ones, by whether their deal has closed, was cancelled or is pending. */
  stages: Figure[];
  /** Not among the incomplete, since they have no item to lack. */
  empty: Figure;
}

export const incompleteFilesOf = ({ figure }: Tally): IncompleteFiles => ({
  filed: figure('filed', 'On file'),
  incomplete: figure('incomplete', 'Incomplete'),
  stages: [
    figure('incomplete:closed', 'Closed and incomplete'),
    figure('incomplete:cancelled', 'Cancelled and incomplete'),
    figure('incomplete:pending', 'Pending and incomplete'),
  ],
  empty: figure('empty', 'No checklist and no documents'),
});

export interface ReviewTimes {
  /** In business days. Both are null where nothing was reviewed. */
  median: number | null;
  average: number | null;
  reviewed: ReviewFigure;
  bands: ReviewFigure[];
  late: ReviewFigure;
  returned: ReviewFigure;
  /** At the report's instant, whatever the period. Without these, reviewing nothing would look prompt. */
  waiting: Figure;
  overdue: Figure;
}

export function reviewTimesOf({ dealsIn, figure, reviewFigure }: Tally): ReviewTimes {
  const waits = dealsIn('review')
    .flatMap(({ reviews }) => reviews)
    .flatMap(({ business_days, documents }) => Array<number>(documents).fill(business_days));
  return {
    ...middleOf(waits),
    reviewed: reviewFigure('review', 'Reviewed'),
    bands: REVIEW_BANDS.map(({ key, label }) => reviewFigure(`review:${key}`, label)),
    late: reviewFigure('review:late', 'Reviewed late'),
    returned: reviewFigure('review:returned', 'Returned'),
    waiting: figure('waiting', 'Waiting for review'),
    overdue: figure('waiting:late', 'Waiting past the review period'),
  };
}
