/** Windows PowerShell saves UTF-16, and Notepad may put a byte-order mark before UTF-8. The mark is dropped. */
export function decodeText(bytes: Buffer): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}
