import type { Actor } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';

/** A place in the whole log. Positions of one log sort as text in log order, and mean nothing in another. */
export type Position = string;

/** Sorts before every event's position. */
export const LOG_START: Position = '';

/** Both stores refuse an append whose events, as JSON, are larger. */
export const MAX_APPEND_BYTES = 900_000;

/** An event with everything that its hash covers. It reads the same from every store and every backup. */
export interface SealedEvent {
  stream: string;
  /** 1 for a stream's first event. */
  version: number;
  id: string;
  type: string;
  schemaVersion: number;
  commandId: string;
  actor: Actor;
  /** The agent whom a coordinator acted for. */
  actingFor: string | null;
  recordedAt: Instant;
  data: unknown;
  salt: string;
  previousHash: string | null;
  hash: string;
}

export interface StoredEvent extends SealedEvent {
  position: Position;
}

export interface LogPage {
  events: StoredEvent[];
  /** Where the next read starts: the last event's position, or the given one when there were no events. */
  position: Position;
}

/** An append of this very client, as a read would give it. No event lies between `after` and its first. */
export interface OwnAppend extends LogPage {
  after: Position;
}

export interface ReplayPage {
  events: StoredEvent[];
  /** About how much of the replay lies behind, from 0 to 1. It is good only for a progress bar. */
  share: number;
}

export interface EventStore {
  /**
   * Durably appends consecutive events of one stream, all or none, and gives the last one's position.
   * The first event's version must be the stream's next. Repeating an append that already
   * succeeded (the same event ids) adds nothing and gives the same position.
   *
   * @throws {VersionConflict} when the stream is at another version
   * @throws {AppendTooLarge} past `MAX_APPEND_BYTES`
   * @throws {StoreUnavailable} when the outcome is unknown
   */
  append(events: readonly SealedEvent[]): Promise<Position>;

  /**
   * For a restore: stores one event of a damaged stream as it is, whatever its version and content.
   * Repeating it adds nothing.
   */
  appendDamaged(event: SealedEvent): Promise<void>;

  /** A stream's events after a version, oldest first. An unknown stream has none. */
  readStream(stream: string, afterVersion?: number): Promise<StoredEvent[]>;

  /** Up to `limit` events after a position, fewer only at the end. No event ever appears behind a reader. */
  readAll(after: Position, limit: number): Promise<LogPage>;

  /**
   * Every event up to a position. Each stream's come oldest first, and together if the store can order them so,
   * which spares the reader holding every open stream in memory.
   */
  replay(upTo: Position, pageSize: number): AsyncIterable<ReplayPage>;

  /** The last event's position, or `LOG_START` in an empty log. */
  head(): Promise<Position>;

  /**
   * Calls back when any process may have appended, until the returned function is called.
   * It is a hint that can be lost or repeated, so a reader polls as well. A store that knows where its own
   * append lies in the log passes it along, which spares a read.
   */
  watch(onAppend: (own?: OwnAppend) => void): () => void;

  /** Tells this log from every other, so that views are never continued from a stranger's positions. */
  identity(): Promise<string>;

  close(): Promise<void>;
}

export class VersionConflict extends Error {
  constructor(stream: string) {
    super(`Stream ${stream} is not at the expected version.`);
  }
}

export class AppendTooLarge extends Error {
  constructor() {
    super('This change is too large to save at once. Please save it in smaller parts.');
  }
}

/** The store could not be reached, or did not answer in time. */
export class StoreUnavailable extends Error {
  constructor(cause: unknown) {
    super('The event store is not answering.', { cause });
  }
}
