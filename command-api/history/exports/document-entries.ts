import type { Contract } from '#domain/contracts/contract.ts';
import { archiveNames } from '#domain/documents/archive-names.ts';
import { DAMAGE_WORDS, damageOf } from '#workers/documents/damage.ts';
import { ContentDamaged } from '#workers/documents/faults.ts';
import { type DocumentStore, isContentKey } from '#workers/documents/store.ts';
import { DOCUMENTS_FOLDER, type SignedFile } from './signed-json.ts';
import type { ZipEntry } from './zip.ts';

/** Checks each stored version. A damaged one is left out with a note, and the rest are still exported. */
export async function checkDocuments(
  store: DocumentStore,
  { id, documents }: Pick<Contract, 'id' | 'documents'>,
): Promise<{ sound: SignedFile[]; leftOut: string[] }> {
  const sound: SignedFile[] = [];
  const leftOut: string[] = [];
  for (const { name, version } of archiveNames(documents)) {
    const key = { contractId: id, sha256: version.sha256 };
    const damage = isContentKey(key) ? await damageOf(store, key) : 'missing';
    if (damage) leftOut.push(`${name} is left out, because its stored copy ${DAMAGE_WORDS[damage]}.`);
    else sound.push({ name: `${DOCUMENTS_FOLDER}/${name}`, sha256: key.sha256 });
  }
  return { sound, leftOut };
}

export async function* documentEntries(
  store: DocumentStore,
  contractId: string,
  files: readonly SignedFile[],
): AsyncGenerator<ZipEntry> {
  for (const { name, sha256 } of files) {
    const stored = await store.open({ contractId, sha256 });
    // The content vanished after the signed history listed it, so the export must fail.
    if (!stored) throw new ContentDamaged('is missing or cannot be read');
    yield { name, content: stored.body, compress: false };
  }
}
