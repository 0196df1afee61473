// A page's main request is sent while its scripts still download, and handed to the query that would have sent it.

interface EarlyRequest {
  request: Request;
  connection: AbortController;
  reply: Promise<Response | undefined>;
}

let waiting: EarlyRequest | undefined;
let shownPosition: string | undefined;

const identify = ({ method, url, headers }: Request): string =>
  `${method} ${url} ${headers.get('authorization')}`;

export function askEarly(url: string, idToken: string): void {
  const request = new Request(url, { headers: { authorization: `Bearer ${idToken}` } });
  const connection = new AbortController();
  const reply = fetch(request, { signal: connection.signal }).catch(() => undefined);
  waiting = { request, connection, reply };
}

export async function fetchOrTakeEarly(input: RequestInfo): Promise<Response> {
  if (!waiting || typeof input === 'string' || identify(input) !== identify(waiting.request))
    return fetch(input);
  const { connection, reply } = waiting;
  waiting = undefined;
  input.signal.addEventListener('abort', () => connection.abort(input.signal.reason));
  const response = await reply;
  shownPosition = response?.headers.get('log-position') ?? undefined;
  return response ?? fetch(input);
}

/**
 * Live updates must cover all that has happened since the early reply, which is older than any other. So when they
 * start, this gives its position if it was used, and drops it if it was not.
 */
export function settleEarlyRequest(): string | undefined {
  const position = shownPosition;
  // A reply that nobody reads would stay open for as long as the page.
  waiting?.connection.abort();
  waiting = undefined;
  shownPosition = undefined;
  return position;
}
