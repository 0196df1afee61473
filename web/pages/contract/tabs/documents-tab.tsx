import type { ReactNode } from 'react';
import type { DocumentRecord } from '#domain/documents/record.ts';
import type { ContractNow } from '#web/features/contracts/details/step-state.ts';
import { DocumentsPanel } from '#web/features/documents/documents-panel.tsx';
import { useDocumentsContext } from '#web/features/documents/documents-provider.tsx';
import { ChecklistPanel } from '#web/features/reviews/file/checklist-panel.tsx';

export function DocumentsTab({ contract, now }: ContractNow): ReactNode {
  const { documents, canEdit, isPast, begin, chooseFiles } = useDocumentsContext();
  const withDocument =
    (act: (document: DocumentRecord) => void) =>
    (documentId: string): void => {
      const document = documents?.Items.find(({ document_id }) => document_id === documentId);
      if (document) act(document);
    };
  function preview(document: DocumentRecord): void {
    if (document.current) begin({ kind: 'preview', document, version: document.current });
  }
  return (
    <>
      {contract.filing && contract.rights.includes('internal') && (
        <ChecklistPanel
          contract={contract}
          today={now.date}
          isPast={isPast}
          open={withDocument(preview)}
          upload={canEdit ? (place) => chooseFiles({ ...place, amendment_id: null }) : undefined}
          addVersion={canEdit ? withDocument(chooseFiles) : undefined}
        />
      )}
      <DocumentsPanel />
    </>
  );
}
