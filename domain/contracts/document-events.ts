import type { DomainEvent } from '../aggregate.ts';
import type { Document, DocumentVersion, Placement, Withdrawal } from './document.ts';

export type Upload = Omit<DocumentVersion, 'withdrawal'>;

export type DocumentEvent =
  /** A file was put on the contract, a step or an amendment. */
  | DomainEvent<'DocumentAdded', { documentId: string; upload: Upload } & Placement>
  /** A new version of a document was uploaded. The earlier versions stay. */
  | DomainEvent<'DocumentVersionAdded', { documentId: string; upload: Upload }>
  /** A document's audience changed, or it was moved to another step, amendment or checklist item. */
  | DomainEvent<'DocumentRefiled', { documentId: string } & Partial<Placement>>
  /** A version should not have been uploaded. Its content is deleted, and its record stays. */
  | DomainEvent<'DocumentWithdrawn', { documentId: string; number: number } & Withdrawal>;

const TYPES: Record<DocumentEvent['type'], true> = {
  DocumentAdded: true,
  DocumentVersionAdded: true,
  DocumentRefiled: true,
  DocumentWithdrawn: true,
};

export function isDocumentEvent(event: { type: string }): event is DocumentEvent {
  return Object.hasOwn(TYPES, event.type);
}

function changed(
  document: Document,
  { type, data }: Exclude<DocumentEvent, { type: 'DocumentAdded' }>,
): Document {
  switch (type) {
    case 'DocumentVersionAdded':
      return { ...document, versions: [...document.versions, { ...data.upload, withdrawal: null }] };
    case 'DocumentRefiled': {
      const { documentId: _, ...placement } = data;
      return { ...document, ...placement };
    }
    case 'DocumentWithdrawn': {
      const { documentId: _, number, ...withdrawal } = data;
      const versions = document.versions.map((each) =>
        each.number === number ? { ...each, withdrawal } : each,
      );
      return { ...document, versions };
    }
  }
}

export function applyDocumentEvent(documents: readonly Document[], event: DocumentEvent): Document[] {
  if (event.type !== 'DocumentAdded')
    return documents.map((each) => (each.id === event.data.documentId ? changed(each, event) : each));
  const { documentId: id, upload, ...placement } = event.data;
  return [...documents, { id, ...placement, versions: [{ ...upload, withdrawal: null }] }];
}
