import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import type { Party } from '#domain/contract/party.ts';
import type { ContractRecord } from '#domain/contract/record.ts';

/** All that the page is drawn from. `contract` has been through the reader's filter. */
export interface ClientView {
  contract: ContractRecord;
  reader: Pick<Party, 'id' | 'role' | 'name'>;
  /** At the property. */
  now: WallClock;
  lastDay: CalendarDate;
  calendarUrl: string;
}
