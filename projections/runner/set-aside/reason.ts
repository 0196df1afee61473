import { z } from 'zod';
import { isAsSealed } from '#event-store/chain.ts';
import type { EventStore, SealedEvent } from '#event-store/event-store.ts';
import { wholeRows } from '../row-changes.ts';
import type { View } from '../view.ts';

function messageOf(error: unknown): string {
  if (error instanceof z.core.$ZodError) return z.prettifyError(error);
  if (error instanceof Error) return error.cause ? messageOf(error.cause) : error.message;
  return String(error);
}

/** The event that follows the longest prefix of the stream that can still be projected. */
function firstUnreadable(
  views: readonly View[],
  stream: string,
  events: SealedEvent[],
): SealedEvent | undefined {
  for (let count = events.length; count > 0; count--) {
    try {
      wholeRows(views, stream, events.slice(0, count));
      return events[count];
    } catch {
      // Try a shorter prefix.
    }
  }
  return events[0];
}

/** Why a stream failed, and at which event. For a Postgres or reaction error, the event is approximate. */
export async function reasonOf(
  { store, views }: { store: EventStore; views: readonly View[] },
  stream: string,
  error: unknown,
): Promise<string> {
  const events = await store.readStream(stream);
  const blamed = firstUnreadable(views, stream, events) ?? events.find((event) => !isAsSealed(event));
  const event = blamed ?? events.at(-1);
  const place = event
    ? `version ${event.version} (${event.type})${blamed ? '' : ' or an earlier one'}: `
    : '';
  return `${place}${messageOf(error)}`.replace(/[\p{Cc}\p{Cs}]+/gu, ' ').slice(0, 300);
}
