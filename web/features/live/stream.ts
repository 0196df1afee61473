import { createParser } from 'eventsource-parser';
import { buffers, END, type EventChannel, eventChannel } from 'redux-saga';
import type { Notice } from '#command-api/daily-work/live/schemas.ts';

export type Heard = { id: string; notice: Notice } | { unauthorized: true };

/** The server sends something every 15 seconds. */
const SILENCE_MS = 40_000;

/** One connection's notices, until it ends for any reason. EventSource could not carry the token in a header. */
export function openStream(idToken: string, since: string): EventChannel<Heard> {
  return eventChannel<Heard>((emit) => {
    const connection = new AbortController();
    const parser = createParser({
      onEvent: ({ id = since, data }) => emit({ id, notice: JSON.parse(data) }),
    });
    let silence: ReturnType<typeof setTimeout> | undefined;

    function expectMore(): void {
      clearTimeout(silence);
      silence = setTimeout(() => connection.abort(), SILENCE_MS);
    }

    async function read(): Promise<void> {
      expectMore();
      const response = await fetch('/api/live', {
        headers: { authorization: `Bearer ${idToken}`, 'last-event-id': since },
        // It never ends, so nothing that counts a page's urgent requests should wait for it.
        priority: 'low',
        signal: connection.signal,
      });
      if (response.status === 401) emit({ unauthorized: true });
      if (!response.ok || !response.body) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        expectMore();
        parser.feed(part.value);
      }
    }

    const end = (): void => emit(END);
    read().then(end, end);
    return () => {
      clearTimeout(silence);
      connection.abort();
    };
  }, buffers.expanding());
}
