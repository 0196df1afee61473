// What a backup holds, in this order. Every later release must go on reading it.
//   backup.json                the manifest
//   tables/NAME/000001.jsonl   rows of a table that is not a view, each value as Postgres writes it in text
//   log/000001.jsonl           events in log order, as stored, without their positions
//   documents/CONTRACT/SHA256  a document's content. More of the log may follow, and then its documents
// A new kind of entry goes after the log, under a folder of its own.
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { SealedEvent } from '#event-store/event-store.ts';
import { sealedEvent } from '#event-store/sealed-event.ts';
import { SetupError } from '../setup-error.ts';
import { type Entry, readArchive, textEntry } from './archive.ts';
import type { Row } from './tables.ts';

export const FORMAT = 1;
const MANIFEST = 'backup.json';
const DOCUMENTS = 'documents/';

const manifestSchema = z.object({
  format: z.int(),
  id: z.uuid(),
  release: z.string(),
  createdAt: z.iso.datetime(),
  /** The migrations that had shaped the tables. */
  migrations: z.array(z.string()),
  /** The last value of each sequence. */
  sequences: z.record(z.string(), z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

const rowSchema: z.ZodType<Row> = z.record(z.string(), z.string().nullable());

export type Part =
  | { kind: 'manifest'; manifest: Manifest }
  | { kind: 'rows'; table: string; rows: Row[] }
  | { kind: 'events'; events: SealedEvent[] }
  | ({ kind: 'content'; path: string } & Omit<Entry, 'name'>);

/** `number` counts the parts of one backup, and keeps their names apart and in order. */
export function toEntry(part: Part, number: number): Entry {
  if (part.kind === 'manifest') return textEntry(MANIFEST, `${JSON.stringify(part.manifest, null, 2)}\n`);
  if (part.kind === 'content')
    return { name: `${DOCUMENTS}${part.path}`, size: part.size, content: part.content };
  const [folder, items] = part.kind === 'rows' ? [`tables/${part.table}`, part.rows] : ['log', part.events];
  const lines = items.map((item) => `${JSON.stringify(item)}\n`).join('');
  return textEntry(`${folder}/${String(number).padStart(6, '0')}.jsonl`, lines);
}

export const newerBackup = (path: string): SetupError =>
  new SetupError(`${path} was made by a newer release. Install that release or a later one to restore it.`);

async function parseLines<Item>({ content }: Entry, schema: z.ZodType<Item>): Promise<Item[]> {
  const lines = (await text(content)).split('\n').filter(Boolean);
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

async function* explained({ content }: Entry, path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* content;
  } catch (error) {
    throw explain(error, path, true);
  }
}

async function toPart(entry: Entry, path: string): Promise<Part> {
  if (entry.name.startsWith(DOCUMENTS))
    return {
      kind: 'content',
      path: entry.name.slice(DOCUMENTS.length),
      size: entry.size,
      content: explained(entry, path),
    };
  const [folder, table] = entry.name.split('/');
  if (folder === 'tables' && table) return { kind: 'rows', table, rows: await parseLines(entry, rowSchema) };
  if (folder === 'log') return { kind: 'events', events: await parseLines(entry, sealedEvent) };
  if (entry.name !== MANIFEST) throw new Error('it has an entry of an unknown kind');
  const manifest: unknown = JSON.parse(await text(entry.content));
  if (manifestSchema.pick({ format: true }).parse(manifest).format > FORMAT) throw newerBackup(path);
  return { kind: 'manifest', manifest: manifestSchema.parse(manifest) };
}

const RANKS: Record<Part['kind'], number> = { manifest: 0, rows: 1, events: 2, content: 2 };

function explain(error: unknown, path: string, begun: boolean): unknown {
  if (error instanceof SetupError || !(error instanceof Error)) return error;
  if ('syscall' in error) return new SetupError(`${path} cannot be read (${error.message}).`);
  if (!begun) return new SetupError(`${path} is not a Closing Countdown backup, or is damaged.`);
  // A parser's own words could quote a password hash or a key.
  const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
  return new SetupError(`${path} is damaged: ${unreadable ? 'an entry cannot be read' : error.message}.`);
}

/** Streams a backup's parts. Its checksums are known to be right only once the last has been given. */
export async function* readBackup(path: string): AsyncGenerator<Part> {
  let last: Part['kind'] | undefined;
  try {
    for await (const entry of readArchive(path)) {
      const part = await toPart(entry, path);
      const inOrder = last ? RANKS[part.kind] >= Math.max(1, RANKS[last]) : part.kind === 'manifest';
      if (!inOrder) throw new Error('its entries are out of order');
      last = part.kind;
      yield part;
      // Content that the reader passed over still counts toward the checksums.
      if (part.kind === 'content') for await (const _ of part.content);
    }
    if (!last) throw new Error('it is empty');
  } catch (error) {
    throw explain(error, path, last !== undefined);
  }
}

/** Reads no further than the manifest. */
export async function readManifest(path: string): Promise<Manifest> {
  for await (const part of readBackup(path)) if (part.kind === 'manifest') return part.manifest;
  throw new Error('A backup begins with its manifest.');
}
