import type { CalendarDate } from '../../calendar/dates.ts';

/** A change that both sides signed, unlike a correction, which mends what was typed. */
export interface Amendment {
  id: string;
  signedOn: CalendarDate;
  /** For the team alone. */
  reason: string;
  /** Whether the parties are told by mail. */
  notify: boolean;
  priceCents: { before: number | null; after: number } | null;
  /** Every date that it moved. */
  dates: { stepId: string; before: CalendarDate; after: CalendarDate }[];
}
