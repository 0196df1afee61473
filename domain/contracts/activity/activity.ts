import type { Aggregate, DomainEvent, Recorded } from '../../aggregate.ts';
import type { CalendarDate, Instant } from '../../calendar/dates.ts';
import type { Routed } from '../../mail-route.ts';
import {
  type AppointmentEvent,
  type Appointments,
  isAppointmentEvent,
  withAppointmentEvent,
} from './appointment.ts';
import type { ExportKind } from './export-formats.ts';
import type { ClientLink, Lapse, Showing } from './link.ts';
import {
  type Correspondence,
  isMessageEvent,
  type MessageEvent,
  NO_CORRESPONDENCE,
  withMessageEvent,
} from './message.ts';
import { isNoteEvent, type NoteEvent, type Notes, withNoteEvent } from './note.ts';
import { type SnoozeEvent, type Snoozes, withSnoozeEvent } from './snooze.ts';
import { isTodoEvent, type TodoEvent, type Todos, withTodoEvent } from './todo.ts';

export type StopReason = 'stopped' | 'not-me';

/** `day` is the recipient's local date. They get one digest per day. */
interface Digest {
  email: string;
  day: CalendarDate;
}

interface AmendmentNotice {
  email: string;
  amendmentId: string;
}

/** A link, and whose it is. No event holds its token. */
interface PartyLink {
  linkId: string;
  partyId: string;
  name: string | null;
  email: string | null;
}

type Invitation = Pick<PartyLink, 'linkId' | 'partyId'> & { invitationId: string; email: string };

type LinkEvent =
  /** A party got a link to their own read-only page, from the team or with their first mail. 0.1.0 stored no `shownTo`. */
  | DomainEvent<'LinkGiven', PartyLink & { tenure: number; shownTo?: Showing | null; replaces?: Lapse }>
  /** A team member saw a party's link for the first time. The link now ends if they lose access. */
  | DomainEvent<'LinkShown', PartyLink & { shownTo: Showing }>
  /** The team ended a party's link. */
  | DomainEvent<'LinkRevoked', PartyLink>
  /** A mail server or the local mailbox (`via`) accepted an invitation with a party's link. */
  | DomainEvent<'LinkInvitationSent', Invitation & Routed>
  /** An invitation could not be delivered, and will not be tried again. */
  | DomainEvent<'LinkInvitationFailed', Invitation & { reason: string }>;

type MailEvent =
  /** A mail server or the local mailbox (`via`) accepted a digest that listed this contract. */
  | DomainEvent<'ReminderSent', Digest & Routed>
  /** A digest that listed this contract could not be delivered, and will not be tried again. */
  | DomainEvent<'ReminderFailed', Digest & { reason: string }>
  /** A mail server or the local mailbox (`via`) accepted the mail that told someone of an amendment. */
  | DomainEvent<'AmendmentNoticeSent', AmendmentNotice & Routed>
  /** The mail about an amendment could not be delivered, and will not be tried again. */
  | DomainEvent<'AmendmentNoticeFailed', AmendmentNotice & { reason: string }>
  /** A recipient wants no more digests about this contract. */
  | DomainEvent<'RemindersStopped', { email: string }>
  /** A recipient says that they have nothing to do with this contract: the address is probably mistyped. */
  | DomainEvent<'RecipientDisowned', { email: string }>
  /** A recipient undid `RemindersStopped` or `RecipientDisowned`. */
  | DomainEvent<'RemindersResumed', { email: string }>;

export type ActivityEvent =
  | LinkEvent
  | MailEvent
  | TodoEvent
  | NoteEvent
  | SnoozeEvent
  | AppointmentEvent
  | MessageEvent
  /** Someone took a copy of the history, whose last change had this version and hash. */
  | DomainEvent<'HistoryExported', { format: ExportKind; version: number; hash: string }>;

export interface RecipientActivity {
  lastSentAt: Instant | null;
  /** The last failure of a digest or an amendment's mail. Cleared when a later one of either is sent. */
  failure: { at: Instant; reason: string } | null;
  stop: StopReason | null;
  /** The days whose digests are on record. */
  days: readonly CalendarDate[];
  /** The amendments whose mails are on record. */
  amendmentIds: readonly string[];
}

export interface Activity {
  /** By address. */
  recipients: ReadonlyMap<string, RecipientActivity>;
  /** By the party's id. */
  links: ReadonlyMap<string, ClientLink>;
  todos: Todos;
  notes: Notes;
  snoozes: Snoozes;
  appointments: Appointments;
  correspondence: Correspondence;
}

const NOTHING_YET: RecipientActivity = {
  lastSentAt: null,
  failure: null,
  stop: null,
  days: [],
  amendmentIds: [],
};

export function activityOf(activity: Activity, email: string): RecipientActivity {
  return activity.recipients.get(email) ?? NOTHING_YET;
}

const isLinkEvent = (event: Recorded<ActivityEvent>): event is Recorded<LinkEvent> => 'linkId' in event.data;

function withLinkEvent(activity: Activity, { type, data, recordedAt: at }: Recorded<LinkEvent>): Activity {
  const set = (link: ClientLink): Activity => ({
    ...activity,
    links: new Map(activity.links).set(data.partyId, link),
  });
  if (type === 'LinkGiven') {
    const { linkId: id, tenure, email, shownTo, replaces = null } = data;
    const shown = { shownTo: shownTo ? [shownTo] : [], untrackedSince: shownTo === undefined ? at : null };
    return set({ id, tenure, email, revoked: false, replaces, invitation: null, mailedAt: null, ...shown });
  }
  const link = activity.links.get(data.partyId);
  // A delivery can be recorded after the link that it carried was replaced.
  if (link?.id !== data.linkId) return activity;
  if (type === 'LinkShown') return set({ ...link, shownTo: [...link.shownTo, data.shownTo] });
  if (type === 'LinkRevoked') return set({ ...link, revoked: true });
  const error = type === 'LinkInvitationFailed' ? data.reason : null;
  const mailedAt = type === 'LinkInvitationSent' && data.via !== 'files' ? at : link.mailedAt;
  return set({ ...link, invitation: { id: data.invitationId, at, error }, mailedAt });
}

function withMailEvent(activity: Activity, { type, data, recordedAt }: Recorded<MailEvent>): Activity {
  const before = activityOf(activity, data.email);
  const change = (changes: Partial<RecipientActivity>): Activity => ({
    ...activity,
    recipients: new Map(activity.recipients).set(data.email, { ...before, ...changes }),
  });
  switch (type) {
    case 'ReminderSent':
      return change({ lastSentAt: recordedAt, failure: null, days: [...before.days, data.day] });
    case 'ReminderFailed':
      return change({ failure: { at: recordedAt, reason: data.reason }, days: [...before.days, data.day] });
    case 'AmendmentNoticeSent':
    case 'AmendmentNoticeFailed':
      return change({
        failure: type === 'AmendmentNoticeFailed' ? { at: recordedAt, reason: data.reason } : null,
        amendmentIds: [...before.amendmentIds, data.amendmentId],
      });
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

function evolve(activity: Activity, event: Recorded<ActivityEvent>): Activity {
  if (isLinkEvent(event)) return withLinkEvent(activity, event);
  if (isTodoEvent(event)) return { ...activity, todos: withTodoEvent(activity.todos, event) };
  if (isNoteEvent(event)) return { ...activity, notes: withNoteEvent(activity.notes, event) };
  if (event.type === 'StepSnoozed') return { ...activity, snoozes: withSnoozeEvent(activity.snoozes, event) };
  if (isAppointmentEvent(event))
    return { ...activity, appointments: withAppointmentEvent(activity.appointments, event) };
  if (isMessageEvent(event))
    return { ...activity, correspondence: withMessageEvent(activity.correspondence, event) };
  if (event.type === 'HistoryExported') return activity;
  return withMailEvent(activity, event);
}

/** What goes on around a contract, such as its mail, links, to-dos and notes. A separate stream, so they do not raise the contract's version. */
export const activityAggregate: Aggregate<Activity, ActivityEvent> = {
  category: 'activity',
  initial: {
    recipients: new Map(),
    links: new Map(),
    todos: new Map(),
    notes: new Map(),
    snoozes: new Map(),
    appointments: new Map(),
    correspondence: NO_CORRESPONDENCE,
  },
  evolve,
};
