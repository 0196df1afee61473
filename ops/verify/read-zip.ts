import {
  DOCUMENTS_FOLDER,
  HISTORY_FILE,
  MISSING_NOTE,
  type SignedFile,
} from '#command-api/history/exports/signed-json.ts';
import type { Document } from '#domain/contracts/document.ts';
import { applyDocumentEvent, isDocumentEvent } from '#domain/contracts/document-events.ts';
import { archiveNames } from '#domain/documents/archive-names.ts';
import type { SealedEvent } from '#event-store/event-store.ts';
import { type HashedFile, hashEach, withZip } from './open-zip.ts';

/** What 0.1.0 put into a zip without signing it. */
const UNSIGNED = ['history.pdf', 'history.csv'];

export interface ZipExport {
  history: Buffer | undefined;
  /** Every other file. */
  files: HashedFile[];
}

export function readZipExport(path: string): Promise<ZipExport> {
  return withZip(path, async (files) => {
    const history = files.find(({ name }) => name === HISTORY_FILE);
    return {
      history: await history?.read(),
      files: await hashEach(files.filter((file) => file !== history)),
    };
  });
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
function signedNameOf({ name, sha256 }: HashedFile, expected: Map<string, string>): string {
  const [start] = /^[^/]+\/\d+-v\d+-/.exec(name) ?? [];
  if (!start || expected.has(name)) return name;
  const isIt = (signed: string): boolean =>
    signed.startsWith(start) && /\P{ASCII}/u.test(signed) && expected.get(signed) === sha256;
  return [...expected.keys()].find(isIt) ?? name;
}

/** A line for each file that was altered, added or removed. `list` is what names them, such as `the history`. */
export function faultsAmong(
  found: readonly HashedFile[],
  signed: readonly SignedFile[],
  list: string,
): string[] {
  const expected = new Map(signed.map(({ name, sha256 }) => [name, sha256]));
  const zipped = found.map((file) => ({ ...file, name: signedNameOf(file, expected) }));
  const present = new Set(zipped.map(({ name }) => name));
  const absent = [...expected.keys()].filter((name) => !present.has(name));
  const faults = zipped.flatMap(({ name, sha256 }) => {
    const hash = expected.get(name);
    if (!hash) return `${name} is in the zip, but ${list} does not name it.`;
    return sha256 === hash ? [] : `${name} was altered: ${list} gives its SHA-256 as ${hash}.`;
  });
  return [...faults, ...absent.map((name) => `${name} is missing from the zip.`)];
}

/** Checks a zip's files against the signed list. A 0.1.0 export has no list, so its events are used. */
export function checkZippedFiles(
  events: readonly SealedEvent[],
  listed: SignedFile[] | undefined,
  found: ZipExport['files'],
): { documents: number; faults: string[] } {
  const signed = listed ?? documentsNamedBy(events);
  const faultsExcusing = (names: string[]): string[] =>
    faultsAmong(
      found.filter(({ name }) => listed || !names.includes(name)),
      signed,
      'the history',
    );
  // Excuse 0.1.0's note about lost documents only if the check fails without it.
  const faults = faultsExcusing([...UNSIGNED, MISSING_NOTE]);
  return {
    documents: signed.filter(({ name }) => name.startsWith(`${DOCUMENTS_FOLDER}/`)).length,
    faults: faults.length > 0 ? faults : faultsExcusing(UNSIGNED),
  };
}
