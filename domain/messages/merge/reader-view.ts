import type { WallClock } from '../../calendar/wall-clock.ts';
import type { AppointmentRecord } from '../../contracts/appointment-record.ts';
import type { Contact, PartyRole } from '../../contracts/party.ts';
import type { ContractRecord } from '../../contracts/record.ts';

/**
 * All that a merge field can draw on. `contract` is the record that the API would give this reader, so no field can
 * hold what they could not fetch. No link's address is here either: only the letter adds that.
 */
export interface ReaderView {
  contract: ContractRecord;
  /** Those that the reader is on. */
  appointments: AppointmentRecord[];
  reader: { name: string | null; role: PartyRole | 'agent' };
  sender: Contact;
  /** A contract that was added without a side counts as both, which a message must not claim. */
  isSideKnown: boolean;
  /** Their link's page says so too. */
  hasDatesToCome: boolean;
  /** The step that the message is about. */
  stepId: string | null;
  /** The ids of the steps that a name in `{{due.…}}` can mean. */
  stepsMeant(name: string): string[];
  /** At the property. */
  now: WallClock;
  /** Why this reader can have no link, if they cannot. */
  noLink: string | null;
}

export interface ListItem {
  title: string;
  detail: string;
  isLate: boolean;
}

/** A piece of a filled message. Every string is plain text. */
export type Part =
  { type: 'paragraph'; text: string } | { type: 'list'; items: ListItem[] } | { type: 'link' };
