import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import type { Party } from '#domain/contracts/party.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';

/** All that the page is drawn from. `contract` and `documents` have been through the reader's filter. */
export interface ClientView {
  contract: ContractRecord;
  documents: DocumentRecord[];
  reader: Pick<Party, 'id' | 'role' | 'name'>;
  /** At the property. */
  now: WallClock;
  lastDay: CalendarDate;
  /** The page's own. */
  path: string;
  calendarUrl: string;
}
