import type { DomainEvent, Recorded } from '#domain/aggregate.ts';
import { hashJson } from './chain.ts';
import type { SealedEvent } from './event-store.ts';

export function streamName({ category }: { category: string }, id: string): string {
  return `${category}-${id}`;
}

/** Splits `contract-1f0c…` into the category `contract` and the id `1f0c…`. */
export function parseStream(stream: string): { category: string; id: string } {
  const dash = stream.indexOf('-');
  return { category: stream.slice(0, dash), id: stream.slice(dash + 1) };
}

/** Each stream's events, in the order given. */
export function eventsByStream<Event extends SealedEvent>(events: readonly Event[]): Map<string, Event[]> {
  const groups = new Map<string, Event[]>();
  for (const event of events) {
    const group = groups.get(event.stream);
    if (group) group.push(event);
    else groups.set(event.stream, [event]);
  }
  return groups;
}

/** The only cast from stored JSON to typed events. A stream holds only its own aggregate's events. */
export function eventsOf<Event extends DomainEvent>(
  events: readonly SealedEvent[],
): (SealedEvent & Recorded<Event>)[] {
  return events as (SealedEvent & Recorded<Event>)[];
}

/** A UUID (version 8) that is always the same for the same parts. */
export function derivedId(...parts: string[]): string {
  const hex = hashJson(parts);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-a${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/**
 * An account's id follows from its verified address. Finding an account therefore needs no view that could
 * lag, and two first requests at once cannot open two.
 */
export function accountIdOf(email: string): string {
  return derivedId('account', email);
}
