import type { Actor } from '../aggregate.ts';
import type { CalendarDate, Instant } from '../calendar/dates.ts';
import type { DocumentReading } from '../contracts/read-values/read-value.ts';

export type Value = string | number | null;

/** `field` is the API's name, and the values are in its units. A step's field also names the step. */
export interface Change {
  field: string;
  before: Value;
  after: Value;
  step?: number;
  step_id?: string;
  title?: string;
}

export const KIND_LABELS = {
  date: 'Dates',
  amendment: 'Amendments',
  step: 'Steps',
  note: 'Comments and notes',
  todo: 'To-dos',
  appointment: 'Appointments',
  document: 'Documents',
  people: 'People',
  details: 'Details',
  status: 'Contract status',
  brokerage: 'Brokerage and reviews',
  message: 'Messages',
  reminder: 'Reminders',
  export: 'Exports',
} as const;

export type Kind = keyof typeof KIND_LABELS;
export const KINDS = Object.keys(KIND_LABELS) as Kind[];

/** What an office's accounts need of a sale. */
export interface Sale {
  /** Null if it is open again. */
  closed_on: CalendarDate | null;
  address: string;
  sale_price: number | null;
  agent_email: string;
  file_number: string | null;
}

export interface HistoryEntry {
  id: string;
  /** The contract's version after this entry. A reminder or an export leaves it as it was. */
  version: number;
  /** For a reminder or an export, its version in the activity stream. Null for a change. */
  activity: number | null;
  type: string;
  kind: Kind;
  recorded_at: Instant;
  /** Shared by all entries of one command. */
  command_id: string;
  actor: { kind: Actor['kind']; email: string | null };
  /** The API key that the actor's program used. Absent where a person acted. */
  key?: { key_id: string; name: string } | undefined;
  /** The agent whom a coordinator acted for. */
  acting_for: string | null;
  /** Whom a reminder was for. */
  recipient: string | null;
  sentence: string;
  why: string | null;
  /** The amendment that this entry is, or is part of. */
  amendment: { amendment_id: string; signed_on: CalendarDate; reason: string } | null;
  changes: Change[];
  /** Only on a message: its words as they were written, or as one reader got them. */
  text?: string | undefined;
  /** Only where the sale closed, its day changed, or its closing was undone. */
  sale?: Sale | undefined;
  /** Only on a `DocumentRead`. */
  reading?: DocumentReading | undefined;
}

const ACTOR_NAMES = {
  user: 'A user',
  system: 'Closing Countdown',
  stripe: 'Stripe',
  operator: 'The operator',
};

/** Shows the verified address, because a user can type any name. */
export function whoDid({ actor }: Pick<HistoryEntry, 'actor'>): string {
  return actor.email ?? ACTOR_NAMES[actor.kind];
}

/** Follows the actor's name. It is empty where a person acted. */
export function throughKey({ key }: Pick<HistoryEntry, 'key'>): string {
  return key ? `, through the key “${key.name}”` : '';
}

/** The entries that one command made. */
export type Command = [HistoryEntry, ...HistoryEntry[]];

export function versionsOf([first, ...rest]: Command): string {
  const last = rest.at(-1);
  if (first.activity) return `At version ${first.version}`;
  return last ? `Versions ${first.version} to ${last.version}` : `Version ${first.version}`;
}

export function byCommand(entries: readonly HistoryEntry[]): Command[] {
  const groups: Command[] = [];
  for (const entry of entries) {
    const group = groups.at(-1);
    if (group?.[0].command_id === entry.command_id) group.push(entry);
    else groups.push([entry]);
  }
  return groups;
}
