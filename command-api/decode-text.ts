import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

// What Excel, Notepad and PowerShell save. Among all encodings, one accented letter is too little to tell by.
const ENCODINGS = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'];

/** A file's text, without its byte-order mark. All of it is examined, since the first accent may be in the last row. */
export function decodeText(bytes: Buffer): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  return iconv.decode(bytes, encoding ?? 'utf-8');
}
