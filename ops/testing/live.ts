import { createParser } from 'eventsource-parser';
import { onTestFinished } from 'vitest';

/** Opens a user's live stream for the rest of the test. `next()` gives its next notice, or `ended`. */
export async function listenAs(url, user, since?) {
  const connection = new AbortController();
  onTestFinished(() => connection.abort());
  const response = await fetch(`${url}/api/live`, {
    headers: { authorization: user.tokens.IdToken, ...(since && { 'last-event-id': since }) },
    signal: connection.signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  const heard = [];
  const parser = createParser({ onEvent: ({ id, data }) => heard.push({ id, ...JSON.parse(data) }) });
  return {
    status: response.status,
    drop: () => connection.abort(),
    async next() {
      while (heard.length === 0) {
        const { done, value } = await reader.read();
        if (done) return 'ended';
        parser.feed(value);
      }
      return heard.shift();
    },
  };
}
