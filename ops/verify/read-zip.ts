import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { openPromise } from 'yauzl';
import { MISSING_NOTE } from '#command-api/documents/zip-entries.ts';
import { DOCUMENTS_FOLDER } from '#command-api/exports/formats.ts';
import { archiveNames } from '#domain/contract/documents/archive-names.ts';
import { type Document, MAX_DOCUMENT_BYTES } from '#domain/contract/documents/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contract/documents/events.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { SetupError } from '../setup-error.ts';
import { sha256Of } from './held-content.ts';

const HISTORY = 'history.json';
const UNSIGNED = ['history.pdf', 'history.csv', `${DOCUMENTS_FOLDER}/${MISSING_NOTE}`];

export interface ZipExport {
  history: Buffer | undefined;
  /** Every other file, with its SHA-256. One that is too large to be a document is not read, and has none. */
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
      if (name.endsWith('/') || UNSIGNED.includes(name)) continue;
      if (name === HISTORY && !found.history && size <= maxHistoryBytes)
        found.history = await buffer(await zip.openReadStreamPromise(entry));
      else if (size > MAX_DOCUMENT_BYTES) found.files.push({ name, sha256: undefined });
      else found.files.push({ name, sha256: await sha256Of(await zip.openReadStreamPromise(entry)) });
    }
  } catch {
    throw new SetupError(`${path} is a zip that is damaged or cut short.`);
  }
  return found;
}

/** Holds a zip's files against the documents that its signed events name. */
export function checkZippedDocuments(
  events: readonly SealedEvent[],
  files: ZipExport['files'],
): { documents: number; faults: string[] } {
  let documents: Document[] = [];
  for (const event of events) if (isDocumentEvent(event)) documents = applyDocumentEvent(documents, event);
  const expected = new Map(
    archiveNames(documents).map(({ name, version }) => [`${DOCUMENTS_FOLDER}/${name}`, version.sha256]),
  );

  const faults = files.flatMap(({ name, sha256 }) => {
    const signed = expected.get(name);
    if (!signed) return `${name} is in the zip, but the history does not name it.`;
    return sha256 === signed ? [] : `${name} was altered: the history gives its SHA-256 as ${signed}.`;
  });
  const absent = [...expected.keys()].filter((name) => !files.some((file) => file.name === name));
  return {
    documents: expected.size,
    faults: [...faults, ...absent.map((name) => `${name} is missing from the zip.`)],
  };
}
