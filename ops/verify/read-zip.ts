import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { openPromise } from 'yauzl';
import { MISSING_NOTE } from '#command-api/documents/zip-entries.ts';
import { DOCUMENTS_FOLDER } from '#command-api/exports/formats.ts';
import type { SignedFile } from '#command-api/exports/signed-json.ts';
import { archiveNames } from '#domain/contract/documents/archive-names.ts';
import type { Document } from '#domain/contract/documents/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contract/documents/events.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { SetupError } from '../setup-error.ts';
import { sha256Of } from './held-content.ts';

const HISTORY = 'history.json';
const NOTE = `${DOCUMENTS_FOLDER}/${MISSING_NOTE}`;
/** What 0.1.0 put into a zip without signing it. */
const UNSIGNED = ['history.pdf', 'history.csv'];

export interface ZipExport {
  history: Buffer | undefined;
  /** Every other file, with its SHA-256. One that is too large to be ours is not read, and has none. */
  files: { name: string; sha256: string | undefined }[];
}

export async function isZip(path: string): Promise<boolean> {
  return (await buffer(createReadStream(path, { end: 1 }))).toString('latin1') === 'PK';
}

export async function readZip(path: string, maxHistoryBytes: number): Promise<ZipExport> {
  const found: ZipExport = { history: undefined, files: [] };
  try {
    const zip = await openPromise(path);
    for await (const entry of zip.eachEntry()) {
      const { fileName: name, uncompressedSize: size } = entry;
      if (name.endsWith('/') && size === 0) continue;
      if (name === HISTORY && !found.history && size <= maxHistoryBytes)
        found.history = await buffer(await zip.openReadStreamPromise(entry));
      else if (size > maxHistoryBytes) found.files.push({ name, sha256: undefined });
      else found.files.push({ name, sha256: await sha256Of(await zip.openReadStreamPromise(entry)) });
    }
  } catch {
    throw new SetupError(`${path} is a zip that is damaged or cut short.`);
  }
  return found;
}

function documentsNamedBy(events: readonly SealedEvent[]): SignedFile[] {
  let documents: Document[] = [];
  for (const event of events) if (isDocumentEvent(event)) documents = applyDocumentEvent(documents, event);
  return archiveNames(documents).map(({ name, version }) => ({
    name: `${DOCUMENTS_FOLDER}/${name}`,
    sha256: version.sha256,
  }));
}

/** Holds a zip's files against the signed list. An export of 0.1.0 has none, and only its events name documents. */
export function checkZippedFiles(
  events: readonly SealedEvent[],
  listed: SignedFile[] | undefined,
  zipped: ZipExport['files'],
): { documents: number; faults: string[] } {
  const expected = new Map((listed ?? documentsNamedBy(events)).map(({ name, sha256 }) => [name, sha256]));
  const absent = [...expected.keys()].filter((name) => !zipped.some((file) => file.name === name));
  // The server's note of lost documents comes only with a zip that fails for lacking them.
  const excused = [...(listed ? [] : UNSIGNED), ...(absent.length > 0 ? [NOTE] : [])];

  const faults = zipped.flatMap(({ name, sha256 }) => {
    if (excused.includes(name)) return [];
    const signed = expected.get(name);
    if (!signed) return `${name} is in the zip, but the history does not name it.`;
    return sha256 === signed ? [] : `${name} was altered: the history gives its SHA-256 as ${signed}.`;
  });
  return {
    documents: [...expected.keys()].filter((name) => name.startsWith(`${DOCUMENTS_FOLDER}/`)).length,
    faults: [...faults, ...absent.map((name) => `${name} is missing from the zip.`)],
  };
}
