import type { Contract } from '../contracts/contract.ts';
import { currentVersionOf, type DocumentVersion, formatSize } from '../contracts/document.ts';
import { findVersion } from '../documents/record.ts';
import { isNamedAsWiring } from './merge/wiring.ts';
import type { Reader } from './readers.ts';

/** Encoded for mail, this stays under the 25 MB that the large providers accept. */
export const MAX_ATTACHED_BYTES = 15 * 1024 * 1024;

export type Attached = DocumentVersion & { documentId: string };

/** The current versions of these documents, and why they cannot be attached for anyone. */
export function attachmentsOf(
  { documents }: Contract,
  ids: readonly string[],
): { attached: Attached[]; faults: string[] } {
  const attached = ids.flatMap((documentId) => {
    const document = documents.find(({ id }) => id === documentId);
    const version = document && currentVersionOf(document);
    return version ? { ...version, documentId } : [];
  });
  const size = attached.reduce((sum, each) => sum + each.size, 0);
  const faults = [
    attached.length < ids.length && 'One of the documents was withdrawn, or is not on this contract',
    size > MAX_ATTACHED_BYTES &&
      `The documents come to ${formatSize(size)}, and a message can carry 15 MB. Send {{link}} instead: their page has every document that they may see`,
    ...attached.map(
      ({ name }) =>
        isNamedAsWiring(name) && `“${name}” looks like wiring instructions, which are never sent from here`,
    ),
  ];
  return { attached, faults: faults.filter((fault) => fault !== false) };
}

export function hiddenFrom(
  contract: Contract,
  { relation, called }: Reader,
  attached: readonly Attached[],
): string[] {
  return attached
    .filter(({ documentId }) => !findVersion(contract, relation, documentId).ok)
    .map(
      ({ name }) => `${called} may not see “${name}”. Share it with them under Documents, or leave it out`,
    );
}
