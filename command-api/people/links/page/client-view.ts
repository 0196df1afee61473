import type { CalendarDate } from '#domain/calendar/dates.ts';
import type { WallClock } from '#domain/calendar/wall-clock.ts';
import type { AppointmentRecord } from '#domain/contracts/appointment-record.ts';
import type { Party } from '#domain/contracts/party.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import type { Letterhead } from '#domain/people/letterhead.ts';

/** The page's data. Everything is already filtered to what `viewer` may see. */
export interface ClientView {
  contract: ContractRecord;
  hasDatesToCome: boolean;
  letterhead: Letterhead;
  documents: DocumentRecord[];
  appointments: AppointmentRecord[];
  viewer: Pick<Party, 'id' | 'role' | 'name'>;
  /** In the property's time zone. */
  now: WallClock;
  lastDay: CalendarDate;
  /** This page's URL path. */
  path: string;
  calendarUrl: string;
}
