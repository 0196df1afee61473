import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';

/** Only types that browsers never execute are recognized. HTML, SVG and the rest are served as bytes. */
const SIGNATURES: [RegExp, string][] = [
  [/^%PDF-/, 'application/pdf'],
  [/^\x89PNG\r\n/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^GIF8[79]a/, 'image/gif'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
];

export async function mediaTypeOf(path: string, name: string): Promise<string> {
  const start = (await buffer(createReadStream(path, { end: 15 }))).toString('latin1');
  const [, type] = SIGNATURES.find(([signature]) => signature.test(start)) ?? [];
  return type ?? (/\.(?:txt|csv)$/i.test(name) ? 'text/plain' : 'application/octet-stream');
}
