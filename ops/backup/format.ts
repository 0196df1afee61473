// What a backup holds, in this order. Every later release must go on reading it.
//   backup.json                the manifest
//   tables/NAME/000001.jsonl   rows of a table that is not a view, each value as Postgres writes it in text
//   runs/000001.jsonl          in a daily backup, the runs in the folder beside it that the log begins with
//   log/000001.jsonl           events in log order, as stored, without their positions
//   documents/CONTRACT/SHA256  a document's content. More of the log may follow, and then its documents
//   shared/000001.jsonl        in a daily backup, the documents whose content is in the folder beside it
//   ends/000001.jsonl          stream ends that the database knew and the log does not hold. Only if there are any
// A new kind of entry goes after the tables, under a folder of its own.
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { Actor } from '#domain/aggregate.ts';
import { withStorableText } from '#event-store/check-append.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import type { StreamEnd } from '#projections/runner/stream-ends/stream-ends-view.ts';
import { type ContentKey, isContentKey } from '#workers/documents/store.ts';
import { SetupError } from '../setup-error.ts';
import { type Entry, readArchive, textEntry } from './archive.ts';
import { readRun } from './runs.ts';
import { folderBeside } from './shared-folder.ts';
import type { Row } from './tables.ts';

export const WHOLE_FORMAT = 1;
/** A release that knows nothing of the shared folder must refuse a backup that needs them. */
export const SHARING_FORMAT = 2;
const MANIFEST = 'backup.json';
const DOCUMENTS = 'documents/';
const SHARED = 'shared';
const RUNS = 'runs';

const manifestSchema = z.object({
  format: z.int(),
  id: z.uuid(),
  release: z.string(),
  createdAt: z.iso.datetime(),
  migrations: z.array(z.string()),
  sequences: z.record(z.string(), z.string()),
  /** The name of the folder, beside the file, that holds its shared copies. */
  sharedFolder: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

const rowSchema: z.ZodType<Row> = z.record(z.string(), z.string().nullable());

/**
 * A damaged event may hold anything. A value that the stores would reject is replaced by one that no valid
 * event has, so that the event can be restored and still fails its hash check.
 */
const eventSchema: z.ZodType<SealedEvent> = z.object({
  stream: z.string(),
  version: z.int32().positive(),
  id: z.guid(),
  type: z.string(),
  schemaVersion: z.int32().catch(0),
  commandId: z.string().catch(''),
  actor: z.custom<Actor>().default({} as Actor),
  actingFor: z.string().nullable().catch(''),
  recordedAt: z.iso
    .datetime({ precision: 3 })
    .regex(/^(?!0000)/)
    .catch(new Date(0).toISOString()),
  data: z.unknown().default(null),
  salt: z.string().catch(''),
  previousHash: z.string().nullable().catch(''),
  hash: z.string().catch(''),
});

const endSchema: z.ZodType<StreamEnd> = z.object({
  stream: z.string(),
  version: z.int32(),
  hash: z.string(),
});

const keySchema: z.ZodType<ContentKey> = z
  .object({ contractId: z.string(), sha256: z.string() })
  .refine(isContentKey);

export interface LogPart {
  kind: 'events';
  events: SealedEvent[];
}

export type Part =
  | { kind: 'manifest'; manifest: Manifest }
  | { kind: 'rows'; table: string; rows: Row[] }
  | LogPart
  | { kind: 'shared'; keys: ContentKey[] }
  | { kind: 'ends'; ends: StreamEnd[] }
  | ({ kind: 'content'; path: string } & Omit<Entry, 'name'>);

/** A part as the file has it. A reader is given the events of the runs in place of their list. */
export type StoredPart = Part | { kind: 'runs'; keys: ContentKey[] };

export const toLine = (item: object): string => `${JSON.stringify(item)}\n`;

/** `number` is the part's sequence number, which keeps entry names unique and ordered. */
export function toEntry(part: StoredPart, number: number): Entry {
  if (part.kind === 'manifest') return textEntry(MANIFEST, `${JSON.stringify(part.manifest, null, 2)}\n`);
  if (part.kind === 'content')
    return { name: `${DOCUMENTS}${part.path}`, size: part.size, content: part.content };
  function listing(folder: string, items: readonly object[]): Entry {
    const lines = items.map(toLine).join('');
    return textEntry(`${folder}/${String(number).padStart(6, '0')}.jsonl`, lines);
  }
  if (part.kind === 'rows') return listing(`tables/${part.table}`, part.rows);
  if (part.kind === 'shared') return listing(SHARED, part.keys);
  if (part.kind === 'runs') return listing(RUNS, part.keys);
  return part.kind === 'ends' ? listing('ends', part.ends) : listing('log', part.events);
}

export const newerBackup = (path: string): SetupError =>
  new SetupError(`${path} was made by a newer release. Install that release or a later one to restore it.`);

function parseText<Item>(json: string, schema: z.ZodType<Item>): Item[] {
  const lines = withStorableText(json).split('\n').filter(Boolean);
  return lines.map((line) => schema.parse(JSON.parse(line)));
}

async function parseLines<Item>({ content }: Entry, schema: z.ZodType<Item>): Promise<Item[]> {
  return parseText(await text(content), schema);
}

async function* explained({ content }: Entry, path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* content;
  } catch (error) {
    throw explain(error, path, true);
  }
}

async function toPart(entry: Entry, path: string): Promise<StoredPart> {
  if (entry.name.startsWith(DOCUMENTS))
    return {
      kind: 'content',
      path: entry.name.slice(DOCUMENTS.length),
      size: entry.size,
      content: explained(entry, path),
    };
  const [folder, table] = entry.name.split('/');
  if (folder === 'tables' && table) return { kind: 'rows', table, rows: await parseLines(entry, rowSchema) };
  if (folder === 'log') return { kind: 'events', events: await parseLines(entry, eventSchema) };
  if (folder === SHARED) return { kind: 'shared', keys: await parseLines(entry, keySchema) };
  if (folder === RUNS) return { kind: 'runs', keys: await parseLines(entry, keySchema) };
  if (folder === 'ends') return { kind: 'ends', ends: await parseLines(entry, endSchema) };
  if (entry.name !== MANIFEST) throw new Error('it has an entry of an unknown kind');
  const manifest: unknown = JSON.parse(await text(entry.content));
  if (manifestSchema.pick({ format: true }).parse(manifest).format > SHARING_FORMAT) throw newerBackup(path);
  return { kind: 'manifest', manifest: manifestSchema.parse(manifest) };
}

const RANKS: Record<StoredPart['kind'], number> = {
  manifest: 0,
  rows: 1,
  runs: 2,
  events: 2,
  content: 2,
  shared: 2,
  ends: 3,
};

function explain(error: unknown, path: string, begun: boolean): unknown {
  if (error instanceof SetupError || !(error instanceof Error)) return error;
  if ('syscall' in error) return new SetupError(`${path} cannot be read (${error.message}).`);
  if (!begun) return new SetupError(`${path} is not a Closing Countdown backup, or is damaged.`);
  // The parser's own message could quote a password hash or a key.
  const unreadable = error instanceof SyntaxError || error instanceof z.ZodError;
  return new SetupError(`${path} is damaged: ${unreadable ? 'an entry cannot be read' : error.message}.`);
}

async function* readRuns(
  path: string,
  name: string | undefined,
  keys: ContentKey[],
): AsyncGenerator<LogPart> {
  if (!name) throw new Error('it names no folder for its log');
  const folder = await folderBeside(path, name);
  for (const key of keys)
    yield { kind: 'events', events: parseText(await readRun(folder, key), eventSchema) };
}

/** Streams a backup's parts. The checksums are verified only after the last part. */
export async function* readBackup(path: string): AsyncGenerator<Part> {
  let last: StoredPart['kind'] | undefined;
  let sharedFolder: string | undefined;
  try {
    for await (const entry of readArchive(path)) {
      const part = await toPart(entry, path);
      const inOrder = last ? RANKS[part.kind] >= Math.max(1, RANKS[last]) : part.kind === 'manifest';
      if (!inOrder) throw new Error('its entries are out of order');
      last = part.kind;
      if (part.kind === 'manifest') sharedFolder = part.manifest.sharedFolder;
      if (part.kind === 'runs') yield* readRuns(path, sharedFolder, part.keys);
      else yield part;
      // Drain content that the consumer skipped, since it still counts toward the checksums.
      if (part.kind === 'content') for await (const _ of part.content);
    }
    if (!last) throw new Error('it is empty');
  } catch (error) {
    throw explain(error, path, last !== undefined);
  }
}

/** The shared copies that a backup needs. It parses nothing else, and verifies the checksums at the end. */
export async function* readSharedKeys(path: string): AsyncGenerator<ContentKey> {
  try {
    for await (const entry of readArchive(path)) {
      if ([SHARED, RUNS].some((folder) => entry.name.startsWith(`${folder}/`)))
        yield* await parseLines(entry, keySchema);
      else for await (const _ of entry.content);
    }
  } catch (error) {
    throw explain(error, path, true);
  }
}

/** Reads no further than the manifest. */
export async function readManifest(path: string): Promise<Manifest> {
  for await (const part of readBackup(path)) if (part.kind === 'manifest') return part.manifest;
  throw new Error('A backup begins with its manifest.');
}
