// What the clients were told, kept apart from everything that the product stores.

/** `unknown` follows a 503 or a lost reply, if the client does not retry. */
export type Outcome = 'acknowledged' | 'refused' | 'unknown';

export interface Entry {
  /** Text that no other command holds, by which its events are found in the log. */
  mark: string;
  kind: string;
  /** The types of the events that hold the mark if the command is applied, one of each. */
  events: string[];
  outcome: Outcome;
  /** The status of each attempt, or 0 for no reply. */
  statuses: number[];
  /** What each acknowledgement named. There are several if the command was repeated. */
  receipts: Receipt[];
}

export interface Receipt {
  contractId: string;
  /** Set only where a retry must return the same version. */
  version: number | undefined;
  /** Of the to-do, note or the like that was made. */
  id?: string;
}

export interface Ledger {
  entries: Entry[];
  reads: { path: string; status: number }[];
  /** The name of each errand that got to its end. */
  errands: string[];
  readings: { street: string; reply: unknown }[];
  exports: Buffer[];
  seals: Buffer[];
  /** The status of a request with each new key, and of another once its revocation was acknowledged. */
  keys: { id: string; before: number; after: number | undefined }[];
  /** Written before the command is sent. */
  enter(kind: string, events: string[]): Entry;
}

export const MARK = /Mark(\d+)x/g;

export function createLedger(): Ledger {
  const entries: Entry[] = [];
  return {
    entries,
    reads: [],
    errands: [],
    readings: [],
    exports: [],
    seals: [],
    keys: [],
    enter(kind, events): Entry {
      const mark = `Mark${entries.length + 1}x`;
      const entry: Entry = { mark, kind, events, outcome: 'unknown', statuses: [], receipts: [] };
      entries.push(entry);
      return entry;
    },
  };
}
