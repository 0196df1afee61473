import type { Instant } from '#domain/calendar/dates.ts';

export interface Link {
  label: string;
  /** Always one of our own URLs, never one that a user typed. */
  url: string;
}

export interface Task {
  title: string;
  /** When it is due, in words. */
  due: string;
  urgency: 'overdue' | 'today' | 'soon';
}

/** Every string is plain text, which the layout escapes. */
export type Block =
  | { type: 'paragraph'; text: string }
  /** What a user wrote, set apart from what we say. */
  | { type: 'quote'; text: string }
  /** Small print above a message, which says who wrote it. */
  | { type: 'byline'; text: string }
  | { type: 'list'; items: Task[] }
  | { type: 'code'; code: string }
  | ({ type: 'button' } & Link)
  | { type: 'tasks'; heading: string; lines: string[]; tasks: Task[]; button?: Link; links: Link[] }
  | { type: 'warning'; title: string; text: string };

/** A calendar replaces the event that has the same `uid`, if `sequence` is higher. */
export interface CalendarEvent {
  uid: string;
  sequence: number;
  start: Instant;
  end: Instant;
  summary: string;
  location: string;
}

/** `REQUEST` adds an event to the reader's calendar or updates it, and `CANCEL` takes it out. */
export interface LetterInvitation {
  method: 'REQUEST' | 'CANCEL';
  event: CalendarEvent;
  description: string;
}

export interface Letter {
  subject: string;
  /** Defaults to the subject. */
  heading?: string;
  blocks: Block[];
  /** Small print that says why the mail was sent. */
  footer?: string;
  footerLinks?: Link[];
  replyTo?: string;
  /** The person who wrote it. It then comes from "Name via Closing Countdown". */
  author?: { name: string; isAutomatic: boolean };
  attachments?: { filename: string; contentType: string; content: Buffer }[];
  invitation?: LetterInvitation;
  /** A page that also takes the one-click POST of RFC 8058. */
  unsubscribeUrl?: string;
  /** What the letter covers, such as ids. It is not sent, but handed to the kind's `AfterDelivery`. */
  about?: string[];
}

export interface QueuedMail {
  key: string;
  to: string;
  details: unknown;
}

export type Composer = (mail: QueuedMail) => Promise<Letter | null>;

export const senderName = (author: string): string => `${author} via Closing Countdown`;
