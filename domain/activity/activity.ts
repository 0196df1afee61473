import type { Aggregate, DomainEvent, Recorded } from '../aggregate.ts';
import type { CalendarDate, Instant } from '../calendar/dates.ts';
import type { ExportFormat } from './export-formats.ts';

export type StopReason = 'stopped' | 'not-me';

/** `day` is the recipient's local date, for which there is one digest. */
interface Digest {
  email: string;
  day: CalendarDate;
}

export type ActivityEvent =
  /** A mail server accepted a digest that listed this contract. */
  | DomainEvent<'ReminderSent', Digest>
  /** A digest that listed this contract could not be delivered, and will not be tried again. */
  | DomainEvent<'ReminderFailed', Digest & { reason: string }>
  /** A recipient wants no more digests about this contract. */
  | DomainEvent<'RemindersStopped', { email: string }>
  /** A recipient says that they have nothing to do with this contract: the address is probably mistyped. */
  | DomainEvent<'RecipientDisowned', { email: string }>
  /** A recipient took back either of those. */
  | DomainEvent<'RemindersResumed', { email: string }>
  /** Someone took a copy of the history, whose last change had this version and hash. */
  | DomainEvent<'HistoryExported', { format: ExportFormat; version: number; hash: string }>;

export interface RecipientActivity {
  lastSentAt: Instant | null;
  /** Null again once a later digest is sent. */
  failure: { at: Instant; reason: string } | null;
  stop: StopReason | null;
  /** The days whose digests are on record. */
  days: readonly CalendarDate[];
}

export type Activity = ReadonlyMap<string, RecipientActivity>;

export function activityOf(activity: Activity, email: string): RecipientActivity {
  return activity.get(email) ?? { lastSentAt: null, failure: null, stop: null, days: [] };
}

function evolve(activity: Activity, { type, data, recordedAt }: Recorded<ActivityEvent>): Activity {
  if (type === 'HistoryExported') return activity;
  const before = activityOf(activity, data.email);
  const change = (changes: Partial<RecipientActivity>): Activity =>
    new Map(activity).set(data.email, { ...before, ...changes });
  switch (type) {
    case 'ReminderSent':
      return change({ lastSentAt: recordedAt, failure: null, days: [...before.days, data.day] });
    case 'ReminderFailed':
      return change({ failure: { at: recordedAt, reason: data.reason }, days: [...before.days, data.day] });
    case 'RemindersStopped':
      return change({ stop: 'stopped' });
    case 'RecipientDisowned':
      return change({ stop: 'not-me' });
    case 'RemindersResumed':
      return change({ stop: null });
    default:
      throw new Error(`This release does not know the activity event ${type satisfies never}.`);
  }
}

/** What happens around a contract. It has the contract's id but a stream of its own, so `version` stays. */
export const activityAggregate: Aggregate<Activity, ActivityEvent> = {
  category: 'activity',
  initial: new Map(),
  evolve,
};
