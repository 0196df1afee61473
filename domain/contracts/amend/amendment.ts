import type { CalendarDate } from '../../calendar/dates.ts';

/** A change that both sides signed, as opposed to a correction of a typing mistake. */
export interface Amendment {
  id: string;
  signedOn: CalendarDate;
  /** Visible only to the team. */
  reason: string;
  /** Whether the parties are told by mail. */
  notify: boolean;
  priceCents: { before: number | null; after: number } | null;
  /** Every date that it moved. */
  dates: { stepId: string; before: CalendarDate; after: CalendarDate }[];
}
