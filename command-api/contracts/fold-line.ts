/** RFC 5545 (3.1) allows 75 bytes in a line, of which a continued line spends one on its leading space. */
const LINE_BYTES = 74;

/** Breaks a long line of iCalendar, never within a character. */
export function foldLine(line: string): string {
  if (Buffer.byteLength(line) <= LINE_BYTES) return line;
  const parts: string[] = [];
  const [encoder, room] = [new TextEncoder(), new Uint8Array(LINE_BYTES)];
  for (let start = 0; start < line.length; ) {
    const { read } = encoder.encodeInto(line.slice(start), room);
    parts.push(line.slice(start, start + read));
    start += read;
  }
  return parts.join('\r\n ');
}
