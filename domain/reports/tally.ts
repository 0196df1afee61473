import { toDollars } from '../money.ts';
import { type Counted, reviewFiguresOf } from './figures.ts';

export interface Figure {
  /** Identifies the figure, for listing the contracts behind it. */
  key: string;
  label: string;
  count: number;
  /** In dollars. A contract without a price adds nothing. */
  volume: number;
}

/** `count` is of contracts, like every figure's. Each version of a document counts in `documents`. */
export interface ReviewFigure extends Figure {
  documents: number;
}

/** A contract, with the keys of the figures that it counts in. */
export interface KeyedDeal {
  deal: Counted;
  keys: string[];
}

export interface Tally {
  keys: string[];
  dealsIn(key: string): Counted[];
  figure(key: string, label: string): Figure;
  reviewFigure(key: string, label: string): ReviewFigure;
}

export const sumOf = <Item>(items: readonly Item[], amountOf: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const shareOf = (part: number, whole: number): number | null => (whole > 0 ? part / whole : null);

export function groupedBy<Item>(
  items: readonly Item[],
  keysOf: (item: Item) => string[],
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Both are null if there are no values. */
export function middleOf(values: number[]): { median: number | null; average: number | null } {
  const sorted = values.toSorted((one, other) => one - other);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  if (low === undefined || high === undefined) return { median: null, average: null };
  const average = sumOf(sorted, (value) => value) / sorted.length;
  return { median: (low + high) / 2, average: Math.round(average * 10) / 10 || 0 };
}

/** `publicKey` gives the key that lists a figure's contracts, if these deals are only a part of the report. */
export function tallyOf(deals: readonly KeyedDeal[], publicKey = (key: string): string => key): Tally {
  const groups = groupedBy(deals, ({ keys }) => keys);
  const reviews = groupedBy(
    deals.flatMap(({ deal }) => deal.reviews),
    reviewFiguresOf,
  );
  const dealsIn = (key: string): Counted[] => groups.get(key)?.map(({ deal }) => deal) ?? [];

  function figure(key: string, label: string): Figure {
    const group = dealsIn(key);
    const cents = sumOf(group, (deal) => deal.sale_price_cents ?? 0);
    return { key: publicKey(key), label, count: group.length, volume: toDollars(cents) };
  }
  const reviewFigure = (key: string, label: string): ReviewFigure => ({
    ...figure(key, label),
    documents: sumOf(reviews.get(key) ?? [], ({ documents }) => documents),
  });
  return { keys: [...groups.keys()], dealsIn, figure, reviewFigure };
}

/** The cancelled share of the deals that ended, from 0 to 1. */
export function fallThroughOf({ dealsIn }: Tally): number | null {
  const [closed, cancelled] = [dealsIn('closed').length, dealsIn('cancelled').length];
  return shareOf(cancelled, closed + cancelled);
}
