import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

// What Excel, Notepad and PowerShell save. With more candidates, one accented letter would be ambiguous.
const ENCODINGS = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text, without its byte-order mark. All of it is examined, since the first accent may be in the last row. */
export function decode(bytes: Buffer): { text: string; encoding: string } {
  const found = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  const encoding = found.encoding ?? 'utf-8';
  return { text: iconv.decode(bytes, encoding), encoding };
}

export const decodeText = (bytes: Buffer): string => decode(bytes).text;
