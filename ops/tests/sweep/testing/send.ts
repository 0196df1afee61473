import { Agent, request as httpRequest } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';

export const REACHED_HANDLER = 'x-reached-handler';

/** A lone surrogate has no UTF-8, so it goes as the bytes that a careless client would send. */
const encode = (value) =>
  String(value)
    .split(/(\p{Surrogate})/u)
    .map((part, index) => (index % 2 ? '%ED%A0%BD' : encodeURIComponent(part)))
    .join('');

function addressOf(template, { path = {}, query = {} }) {
  const pairs = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [value].flat().map((each) => `${name}=${encode(each)}`),
  );
  return (
    template.replace(/{(\w+)}/g, (_, name) => encode(path[name])) +
    (pairs.length ? `?${pairs.join('&')}` : '')
  );
}

async function read(response) {
  const { statusCode: status, headers } = response;
  const type = headers['content-type']?.split(';')[0];
  if (type === 'text/event-stream') response.destroy();
  const bytes = response.destroyed ? Buffer.alloc(0) : await buffer(response);
  const text = bytes.toString();
  const json = type?.includes('json') && text ? JSON.parse(text) : undefined;
  return { status, headers, type, bytes, text, json, reached: REACHED_HANDLER in headers };
}

/**
 * Sends `{by, path, query, header, body}` to a route such as `GET /contract`, under `/api` unless `root` says otherwise.
 * A Buffer goes as it is, and any other body as JSON. `fetch` would tidy the address, and take twice as long.
 */
export function sender(url) {
  const agent = new Agent({ keepAlive: true, timeout: 30_000 });
  return (route, request = {}) => {
    const [method, template] = route.split(' ');
    const { by, body, header, root = '/api' } = request;
    const isFile = Buffer.isBuffer(body);
    const headers = {
      ...(by && { authorization: by.tokens.IdToken }),
      ...(body !== undefined && { 'content-type': isFile ? 'application/octet-stream' : 'application/json' }),
      ...header,
    };
    return new Promise((resolve, reject) => {
      httpRequest(url, { agent, method, headers, path: root + addressOf(template, request) })
        .on('response', (response) => resolve(read(response)))
        .on('error', reject)
        .end(isFile ? body : JSON.stringify(body));
    });
  };
}

/** All that a reply says, with a zip unpacked and a calendar's lines unfolded. */
export const textOf = ({ type, bytes, text }) =>
  type === 'application/zip'
    ? Object.values(unzipSync(bytes))
        .map((file) => strFromU8(file))
        .join()
    : text.replaceAll('\r\n ', '');
