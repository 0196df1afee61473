import { buffer } from 'node:stream/consumers';
import { Parser } from 'saxen';
import { type Entry, fromBufferPromise } from 'yauzl';
import { RequestRefused } from '#workers/errors.ts';
import { decodeText } from '../../../http/decode-text.ts';
import { FileTooLarge, unreadableFile } from './refusals.ts';

const MAX_PARTS = 2000;
const MAX_UNPACKED_BYTES = 40 * 1024 * 1024;
const MAX_TAGS = 2_000_000;
const MAX_DEPTH = 50;
const CHUNK_LENGTH = 16 * 1024;
// No cell holds more than 32,767 characters.
const MAX_BETWEEN_TAGS = 512 * 1024;

export const unpacksTooLarge = (): Error =>
  new FileTooLarge(
    'The workbook unpacks to more than an import can take. Save only the sheet of contracts, as CSV.',
  );

export const damagedWorkbook = (): Error =>
  unreadableFile(
    'The workbook is damaged or incomplete. Open it, save it again as .xlsx or CSV, and import that.',
  );

/** Names come without their namespace. */
interface SaxHandler {
  open?(name: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(name: string): void;
}

export interface WorkbookParts {
  has(path: string): boolean;
  names: string[];
  read(path: string, handler: SaxHandler): Promise<void>;
}

/** Totals over all the parts read so far. */
interface Spent {
  bytes: number;
  tags: number;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

function readXml(xml: string, handler: SaxHandler, spent: Spent): void {
  let sinceTag = 0;
  let depth = 0;
  const parser = new Parser()
    .on('openTag', (name, attributes, decode) => {
      sinceTag = 0;
      if (++depth > MAX_DEPTH || ++spent.tags > MAX_TAGS) throw unpacksTooLarge();
      handler.open?.(localName(name), (wanted) => {
        const all = attributes();
        const value = all[wanted] ?? all[Object.keys(all).find((key) => localName(key) === wanted) ?? ''];
        return value && decode(value);
      });
    })
    .on('text', (text, decode) => handler.text?.(decode(text)))
    .on('cdata', (text) => handler.text?.(text))
    .on('closeTag', (name) => {
      depth--;
      handler.close?.(localName(name));
    });
  for (let start = 0; start < xml.length; start += CHUNK_LENGTH) {
    const chunk = xml.slice(start, start + CHUNK_LENGTH);
    sinceTag += chunk.length;
    if (sinceTag > MAX_BETWEEN_TAGS) throw unpacksTooLarge();
    parser.write(chunk);
  }
  parser.end();
}

function asRefusal(error: unknown): never {
  throw error instanceof FileTooLarge || error instanceof RequestRefused ? error : damagedWorkbook();
}

async function openParts(bytes: Buffer): Promise<WorkbookParts> {
  // yauzl fails a part that is larger than it declared, so the declared sizes can be trusted.
  const zip = await fromBufferPromise(bytes, { validateEntrySizes: true });
  if (zip.entryCount > MAX_PARTS) throw unpacksTooLarge();
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
  if ([...entries.values()].some((entry) => entry.isEncrypted()))
    throw unreadableFile('The file is protected by a password. Save a copy without one, and import that.');
  const spent: Spent = { bytes: 0, tags: 0 };

  async function read(path: string, handler: SaxHandler): Promise<void> {
    const entry = entries.get(path.toLowerCase());
    if (!entry) throw damagedWorkbook();
    spent.bytes += entry.uncompressedSize;
    if (spent.bytes > MAX_UNPACKED_BYTES) throw unpacksTooLarge();
    readXml(decodeText(await buffer(await zip.openReadStreamPromise(entry))), handler, spent);
  }

  return {
    names: [...entries.keys()],
    has: (path) => entries.has(path.toLowerCase()),
    read: (path, handler) => read(path, handler).catch(asRefusal),
  };
}

export const openWorkbookParts = (bytes: Buffer): Promise<WorkbookParts> => openParts(bytes).catch(asRefusal);
