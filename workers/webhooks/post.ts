import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { RequestFilteringHttpsAgent } from 'request-filtering-agent';

export const ANSWER_WITHIN_MS = 15_000;

/** Which receivers may be reached. */
export interface Reach {
  /** From WEBHOOK_PRIVATE_HOSTS: each is `host` or `host:port`. */
  privateHosts: readonly string[];
  /** The system's resolver, unless a test stands in for it. */
  lookup?: LookupFunction;
}

export interface Answer {
  status: number | null;
  /** Null if the receiver took it. */
  error: string | null;
}

const NOT_PUBLIC = 'The address must be public, and start with https://';

const PRIVATE_NAME = /^[^.]+\.?$|\.(localhost|local|internal|home\.arpa)\.?$/;

/** It judges the addresses that the connection will use, so a name that changes its answer gains nothing. */
const publicOnly = new RequestFilteringHttpsAgent();

function isListed({ hostname, port, protocol }: URL, { privateHosts }: Reach): boolean {
  const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return privateHosts.includes(hostname) || privateHosts.includes(withPort);
}

/** What is plainly wrong with an address, if anything. Where its name leads is checked at each connection. */
export function faultOfAddress(url: URL, reach: Reach): string | undefined {
  if (isListed(url, reach)) return undefined;
  if (isIP(url.hostname.replace(/^\[|\]$/g, ''))) return `${NOT_PUBLIC} and a host name, not an IP address`;
  return url.protocol !== 'https:' || PRIVATE_NAME.test(url.hostname) ? NOT_PUBLIC : undefined;
}

function answerOf(status: number): Answer {
  if (status >= 200 && status < 300) return { status, error: null };
  const isRedirect = status >= 300 && status < 400;
  return { status, error: `It answered ${status}.${isRedirect ? ' Redirects are not followed.' : ''}` };
}

/** An error's own text is never shown, since it can name an address inside our network. */
function causeOf({ code = '', message }: NodeJS.ErrnoException): string {
  if (/is not allowed/.test(message)) return 'Its name leads to an address that is not public.';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return 'Its name was not found.';
  if (/CERT|SIGNATURE/.test(code)) return 'Its certificate is not trusted.';
  return `The connection failed${code && ` (${code})`}.`;
}

/** Sends one request, follows no redirect, and reads only the status. It never rejects. */
export function post(
  url: URL,
  { headers, body }: { headers: Record<string, string>; body: string },
  reach: Reach,
  stopping: AbortSignal,
): Promise<Answer> {
  const fault = faultOfAddress(url, reach);
  if (fault) return Promise.resolve({ status: null, error: `${fault}.` });
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest;
  const agent = isListed(url, reach) ? false : publicOnly;
  return new Promise((resolve) => {
    const request = send(url, { method: 'POST', headers, agent, lookup: reach.lookup, signal: stopping });
    const timer = setTimeout(() => {
      resolve({ status: null, error: `It did not answer within ${ANSWER_WITHIN_MS / 1000} seconds.` });
      request.destroy();
    }, ANSWER_WITHIN_MS);
    request
      .on('response', (response) => {
        resolve(answerOf(response.statusCode ?? 0));
        response.destroy();
      })
      .on('error', (error) => resolve({ status: null, error: causeOf(error) }))
      .on('close', () => {
        clearTimeout(timer);
        resolve({ status: null, error: 'It hung up without an answer.' });
      })
      .end(body);
  });
}
