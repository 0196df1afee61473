import type { Filters } from '#web/shared/ui/use-url-filters.ts';

export const FILTER_NAMES = ['scope', 'agent', 'from', 'to', 'as_of', 'figure'] as const;

export type ReportFilters = Filters<(typeof FILTER_NAMES)[number]>;

export interface ReportRequest {
  /** Named as in the API. The page's URL uses the same names. */
  filters: ReportFilters;
  change(changes: ReportFilters): void;
  /** The options for whose contracts to report on. Each value is "scope agent". */
  choices: { value: string; label: string }[];
  /** Whose contracts and which period, in words. */
  description: string;
  nameOf(agent: string): string;
}
