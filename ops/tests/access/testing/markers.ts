// Texts that occur nowhere else, and the search for them in a reply.
import { strFromU8, unzipSync } from 'fflate';

let count = 0;

/** `kind` is a lower-case word, which tells in a failure what has leaked. */
export const newMarker = (kind) => `zq${kind}${++count}x`;

export const newPhone = () => `480555${String(++count % 10_000).padStart(4, '0')}`;

export const isContent = (marker) => marker.startsWith('zqcontent');

/** A zip is unpacked, and a calendar's folded lines are joined. */
export function textOf(bytes) {
  if (bytes.toString('latin1', 0, 4) !== 'PK\x03\x04') return bytes.toString().replaceAll('\r\n ', '');
  return Object.entries(unzipSync(bytes))
    .map(([name, content]) => `${name}\n${strFromU8(content)}`)
    .join('\n');
}

export const markersIn = (text) => [
  ...(text.match(/zq[a-z]+\d+x/g) ?? []),
  ...[...text.matchAll(/\b1?480\D{0,2}555\D?(\d{4})\b/g)].map(([, line]) => `480555${line}`),
];
