import { AppendTooLarge, MAX_APPEND_BYTES, type SealedEvent } from './event-store.ts';

interface CheckedAppend {
  first: SealedEvent;
  last: SealedEvent;
  json: string;
}

// JSON.stringify always writes NUL and lone surrogates as escapes, and never a valid surrogate pair.
const UNSTORABLE = /(?<!\\)(?:\\\\)*\\u(?:0000|d[89a-f])/;

/** JSON with U+FFFD in place of each character that a store refuses. */
export const withStorableText = (json: string): string =>
  json.replace(/(?<!\\)((?:\\\\)*)\\u(?:0000|d[89a-f][0-9a-f]{2})/g, '$1\ufffd');

/** Applies the same limits for every store, so that a log can always be moved to another store. */
export function checkAppend(events: readonly SealedEvent[]): CheckedAppend {
  const [first] = events;
  const last = events.at(-1);
  if (!first || !last) throw new Error('An append needs at least one event.');
  if (
    events.some(({ stream, version }, index) => stream !== first.stream || version !== first.version + index)
  ) {
    throw new Error('An append holds consecutive events of one stream.');
  }
  const json = JSON.stringify(events);
  if (Buffer.byteLength(json) > MAX_APPEND_BYTES) throw new AppendTooLarge();
  if (UNSTORABLE.test(json)) throw new Error('An event cannot hold a NUL or a lone surrogate.');
  return { first, last, json };
}
