import { MAX_DOCUMENT_BYTES } from '#domain/contracts/document.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import type { ContentKey } from '#workers/documents/store.ts';
import { type LogPart, type StoredPart, toLine } from './format.ts';
import { packRun } from './runs.ts';
import type { SharedFolder } from './shared-folder.ts';

export const RUN_EVENTS = 1000;
/** Large events end a run early, since a run is held in memory. */
const RUN_CHARACTERS = 4_000_000;

/**
 * Puts the log into the shared folder, run by run. Yields the list of those runs, and then the events that are
 * left. Every run is made afresh from `log`, so a copy is used again only if the log still has the same bytes.
 */
export async function* shareLog(
  log: AsyncIterable<LogPart>,
  shared: SharedFolder,
  signal: AbortSignal,
): AsyncGenerator<StoredPart> {
  const keys: ContentKey[] = [];
  let events: SealedEvent[] = [];
  let lines = '';
  let isSharing = true;
  function* rest(): Generator<StoredPart> {
    if (keys.length > 0) yield { kind: 'runs', keys: keys.splice(0) };
    yield { kind: 'events', events };
  }

  for await (const part of log) {
    signal.throwIfAborted();
    for (const event of part.events) {
      events.push(event);
      lines += toLine(event);
      if (events.length < RUN_EVENTS && lines.length < RUN_CHARACTERS) continue;
      const { key, bytes } = await packRun(lines);
      // Only a damaged event is too large for the folder. The log from there on goes into the file.
      isSharing &&= bytes.length <= MAX_DOCUMENT_BYTES;
      if (isSharing) {
        await shared.keep(key, bytes);
        keys.push(key);
      } else yield* rest();
      [events, lines] = [[], ''];
    }
  }
  yield* rest();
}
