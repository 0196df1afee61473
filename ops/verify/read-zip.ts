import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { openPromise } from 'yauzl';
import { DOCUMENTS_FOLDER, MISSING_NOTE } from '#command-api/history/exports/document-entries.ts';
import type { SignedFile } from '#command-api/history/exports/signed-json.ts';
import type { Document } from '#domain/contracts/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contracts/document-events.ts';
import { archiveNames } from '#domain/documents/archive-names.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { sha256Of } from '#workers/documents/damage.ts';
import { SetupError } from '../setup-error.ts';

const HISTORY = 'history.json';
/** What 0.1.0 put into a zip without signing it. */
const UNSIGNED = ['history.pdf', 'history.csv'];

export interface ZipExport {
  history: Buffer | undefined;
  /** Every other file, with its SHA-256. A file too large to be ours is not read, and has no hash. */
  files: { name: string; sha256: string | undefined }[];
}

export async function isZip(path: string): Promise<boolean> {
  return (await buffer(createReadStream(path, { end: 1 }))).toString('latin1') === 'PK';
}

export async function readZipExport(path: string, maxHistoryBytes: number): Promise<ZipExport> {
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

/** Zip programs garble names outside ASCII, so such a document is also known by its number, version and hash. */
function signedNameOf({ name, sha256 }: ZipExport['files'][number], expected: Map<string, string>): string {
  const [start] = /^[^/]+\/\d+-v\d+-/.exec(name) ?? [];
  if (!start || expected.has(name)) return name;
  const isIt = (signed: string): boolean =>
    signed.startsWith(start) && /\P{ASCII}/u.test(signed) && expected.get(signed) === sha256;
  return [...expected.keys()].find(isIt) ?? name;
}

/** Checks a zip's files against the signed list. A 0.1.0 export has no list, so its events are used. */
export function checkZippedFiles(
  events: readonly SealedEvent[],
  listed: SignedFile[] | undefined,
  found: ZipExport['files'],
): { documents: number; faults: string[] } {
  const expected = new Map((listed ?? documentsNamedBy(events)).map(({ name, sha256 }) => [name, sha256]));
  const zipped = found.map((file) => ({ ...file, name: signedNameOf(file, expected) }));
  const absent = [...expected.keys()].filter((name) => !zipped.some((file) => file.name === name));
  // Allow 0.1.0's note about lost documents only if documents are absent, which already fails the check.
  const excused = listed ? [] : [...UNSIGNED, ...(absent.length > 0 ? [MISSING_NOTE] : [])];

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
