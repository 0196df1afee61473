import type { Instant } from './calendar/dates.ts';

/** A business fact, in the past tense. */
export interface DomainEvent<Type extends string = string, Data = unknown> {
  type: Type;
  data: Data;
}

/** Who caused an event. A user's address comes from their verified token or API `key`, never from a request body. */
export type Actor =
  | { kind: 'user'; email: string; key?: { id: string; name: string } }
  | { kind: 'system' | 'stripe' | 'operator' };

export const emailOf = (actor: Actor): string | null => (actor.kind === 'user' ? actor.email : null);

/** An event with the part of its envelope that a fold may use. */
export type Recorded<Event extends DomainEvent> = Event & {
  version: number;
  actor: Actor;
  recordedAt: Instant;
};

/** One kind of stream: its name in the log, and how its events fold into a state. */
export interface Aggregate<State, Event extends DomainEvent> {
  category: string;
  initial: State;
  /** Must not mutate `state`: folded states are cached and shared. */
  evolve(state: State, event: Recorded<Event>): State;
}

export function fold<State, Event extends DomainEvent>(
  aggregate: Aggregate<State, Event>,
  events: readonly Recorded<Event>[],
  from: State = aggregate.initial,
): State {
  return events.reduce((state, event) => aggregate.evolve(state, event), from);
}
