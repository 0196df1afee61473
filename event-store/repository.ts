import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { type Actor, type Aggregate, type DomainEvent, fold, type Recorded } from '#domain/aggregate.ts';
import type { Instant } from '#domain/calendar/dates.ts';
import { type Decision, type Refused, refuseField } from '#domain/decision.ts';
import { type ChainTip, seal } from './chain.ts';
import { keyOf } from './command-id.ts';
import {
  type EventStore,
  LOG_START,
  type Position,
  type SealedEvent,
  type StoredEvent,
  StoreUnavailable,
  VersionConflict,
} from './event-store.ts';
import { giveWay } from './give-way.ts';
import { keyedMutex } from './keyed-mutex.ts';
import { eventsOf, parseStream, streamName } from './streams.ts';

export interface Command<State, Event extends DomainEvent> {
  actor: Actor;
  /** From `keyedCommandId`. Repeating the command then returns its first result. */
  id?: string | undefined;
  /** The stream is probably empty, so the first attempt skips reading it. */
  startsStream?: boolean;
  /** The agent whom a user acts for, where that is someone else. */
  actingFor?(state: State): string | null;
  /** May be called more than once, each time on a newer state, so it must have no effects. */
  decide(state: State, now: Instant): Decision<Event> | Promise<Decision<Event>>;
}

export interface Executed<State> {
  ok: true;
  state: State;
  /** The stream's version after the command. */
  version: number;
  /** Views that have reached this position show the command. */
  position: Position;
}

export interface Repository<State, Event extends DomainEvent> {
  /** The state as the log has it now; never stale. */
  load(id: string): Promise<State>;
  events(id: string): Promise<(SealedEvent & Recorded<Event>)[]>;
  /** Loads, decides and appends. Retries if someone else appended in between. */
  execute(id: string, command: Command<State, Event>): Promise<Executed<State> | Refused>;
}

interface Folded<State> {
  state: State;
  last: ChainTip | undefined;
  position: Position;
  /** The events that came from commands with an idempotency key. */
  keyed: { commandId: string; version: number }[];
}

/** The stored events are in an order or a shape that this release cannot have written. */
export class UnreadableStream extends Error {
  constructor(cause: unknown) {
    super(
      "This record's stored history cannot be read, and may have been altered. It is set aside until it is mended. Ask whoever runs this server to check it with the verify command.",
      { cause },
    );
  }
}

export const ALL_REMOVED = 'all of its events were removed';

/** Returns null for an unreadable stream, so that work on many streams can skip it. Other errors throw. */
export function unlessUnreadable<Value>(reading: Promise<Value>): Promise<Value | null> {
  return reading.catch((error: unknown) =>
    error instanceof UnreadableStream ? null : Promise.reject(error),
  );
}

export interface RepositoryOptions<State> {
  cachedStreams?: number | undefined;
  /** Throws if a state folded from the log is invalid, as it can be when events were altered. `read` led to it. */
  check?(state: State, id: string, read: readonly StoredEvent[]): void;
  /** Called for an empty stream: whether a record outside the log shows that it once had events. */
  wasKnown?(stream: string): Promise<boolean>;
  onUnreadable?(stream: string, error: UnreadableStream): void;
}

const CACHED_STREAMS = 5000;
const FOLDED_AT_ONCE = 500;
const MAX_ATTEMPTS = 50;
const MAX_WAIT_MS = 5000;

export function createRepository<State, Event extends DomainEvent>(
  store: EventStore,
  aggregate: Aggregate<State, Event>,
  clock: () => Instant,
  { cachedStreams = CACHED_STREAMS, check, wasKnown, onUnreadable }: RepositoryOptions<State> = {},
): Repository<State, Event> {
  const empty: Folded<State> = { state: aggregate.initial, last: undefined, position: LOG_START, keyed: [] };
  const cache = new LRUCache<string, Folded<State>>({ max: cachedStreams });
  const withLock = keyedMutex();

  function unreadable(stream: string, cause: unknown): UnreadableStream {
    const error = new UnreadableStream(cause);
    onUnreadable?.(stream, error);
    return error;
  }

  async function foldStored(stream: string, from: State, events: readonly StoredEvent[]): Promise<State> {
    try {
      let state = from;
      for (let start = 0; start < events.length; start += FOLDED_AT_ONCE) {
        if (start > 0) await giveWay();
        state = fold(aggregate, eventsOf<Event>(events.slice(start, start + FOLDED_AT_ONCE)), state);
      }
      check?.(state, parseStream(stream).id, events);
      return state;
    } catch (cause) {
      throw unreadable(stream, cause);
    }
  }

  function advance(
    folded: Folded<State>,
    events: readonly SealedEvent[],
    position: Position,
    state: State,
  ): Folded<State> {
    const last = events.at(-1);
    if (!last) return folded;
    const keyed = events
      .filter(({ commandId }) => keyOf(commandId))
      .map(({ commandId, version }) => ({ commandId, version }));
    const next = {
      state,
      last: { version: last.version, hash: last.hash, recordedAt: last.recordedAt },
      position,
      keyed: [...folded.keyed, ...keyed],
    };
    if (last.version > (cache.peek(last.stream)?.last?.version ?? 0)) cache.set(last.stream, next);
    return next;
  }

  async function catchUp(stream: string, folded = cache.get(stream) ?? empty): Promise<Folded<State>> {
    let tail = await store.readStream(stream, folded.last?.version);
    if (tail.length === 0 && !folded.last && (await wasKnown?.(stream))) {
      // The stream may have been created since the first read.
      tail = await store.readStream(stream);
      if (tail.length === 0) throw unreadable(stream, ALL_REMOVED);
    }
    if (tail.length === 0) return folded;
    const state = await foldStored(stream, folded.state, tail);
    return advance(folded, tail, tail.at(-1)?.position ?? folded.position, state);
  }

  function firstResult(
    { state, keyed, position }: Folded<State>,
    commandId: string,
  ): Executed<State> | Refused | undefined {
    const earlier = keyed.findLast((event) => keyOf(event.commandId) === keyOf(commandId));
    if (!earlier) return undefined;
    if (earlier.commandId === commandId) return { ok: true, state, version: earlier.version, position };
    return refuseField(
      'Idempotency-Key',
      'This Idempotency-Key was already used for another request',
      'conflict',
    );
  }

  const executed = ({ state, last, position }: Folded<State>): Executed<State> => ({
    ok: true,
    state,
    version: last?.version ?? 0,
    position,
  });

  /** Returns undefined if the state was, or may have been, stale. The caller then retries. */
  async function attempt(
    stream: string,
    command: Command<State, Event>,
    fresh: boolean,
  ): Promise<Executed<State> | Refused | undefined> {
    const folded = fresh ? await catchUp(stream) : (cache.get(stream) ?? empty);
    const repeat = command.id && firstResult(folded, command.id);
    if (repeat) return repeat;

    const now = clock();
    const decision = await command.decide(folded.state, now);
    if (!decision.ok || decision.events.length === 0) {
      // With no append, there is no version check, so this result is trusted only on a fresh state.
      if (!fresh) return undefined;
      return decision.ok ? executed(folded) : decision;
    }

    const actingFor = command.actingFor?.(folded.state) ?? null;
    const envelope = {
      stream,
      commandId: command.id ?? randomUUID(),
      actor: command.actor,
      actingFor,
      recordedAt: now,
    };
    const events = seal(decision.events, envelope, folded.last);
    try {
      const position = await store.append(events);
      return executed(
        advance(folded, events, position, fold(aggregate, eventsOf<Event>(events), folded.state)),
      );
    } catch (error) {
      if (error instanceof VersionConflict) return undefined;
      throw error;
    }
  }

  return {
    load: async (id) => (await catchUp(streamName(aggregate, id))).state,

    events: async (id) => eventsOf<Event>(await store.readStream(streamName(aggregate, id))),

    execute(id, command): Promise<Executed<State> | Refused> {
      const stream = streamName(aggregate, id);
      const arrived = performance.now();
      // Serialize commands per stream: run concurrently, they would only cause version conflicts.
      return withLock(stream, async () => {
        if (performance.now() - arrived > MAX_WAIT_MS) throw new StoreUnavailable(`${stream} is too busy`);
        for (let attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
          // The first try trusts the cache and saves a read: the append's version check catches an old state.
          const mustRead = attempts > 0 || !(cache.has(stream) || command.startsStream);
          const outcome = await attempt(stream, command, mustRead);
          if (outcome) return outcome;
        }
        cache.delete(stream);
        throw new StoreUnavailable(`${stream} kept changing`);
      });
    },
  };
}
