import type { Contract } from '#domain/contract/contract.ts';
import { archiveNames } from '#domain/contract/documents/archive-names.ts';
import type { ZipEntry } from '../exports/zip.ts';
import type { DocumentStore } from './store.ts';

export const MISSING_NOTE = 'MISSING.txt';

/**
 * Every version that stands, under `folder`, for someone who may see the contract's history.
 * Content that the store has lost is named in a note, so that it does not keep the rest from being exported.
 */
export async function* documentEntries(
  store: DocumentStore,
  { id, documents }: Pick<Contract, 'id' | 'documents'>,
  folder: string,
): AsyncGenerator<ZipEntry> {
  const missing: string[] = [];
  for (const { name, version } of archiveNames(documents)) {
    const stored = await store.open({ contractId: id, sha256: version.sha256 });
    if (stored) yield { name: `${folder}/${name}`, content: stored.body, compress: false };
    else missing.push(name);
  }
  if (missing.length === 0) return;
  const lines = ['These documents were not in the store when this zip was made:', ...missing, ''];
  yield { name: `${folder}/${MISSING_NOTE}`, content: lines.join('\r\n') };
}
