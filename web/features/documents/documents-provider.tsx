import { createContext, type ReactNode, use, useRef, useState } from 'react';
import type { Documents } from '#command-api/documents/schemas.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord, VersionRecord } from '#domain/documents/record.ts';
import { type Failure, failureOf } from '#web/shared/api/failure.ts';
import { sharingOf } from '#web/shared/contract/audience-field.tsx';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { useDocumentsQuery } from '#web/shared/contract/documents-api.ts';
import { FileDrop } from '#web/shared/files/file-drop.tsx';
import { usePastDocumentsQuery } from './api.ts';
import { isAt, ON_THE_CONTRACT, type Place, placesOf, useItemOptions } from './placement-fields.tsx';
import { PreviewDialog } from './preview-dialog.tsx';
import { RefileDialog } from './refile-dialog.tsx';
import { UploadDialog } from './upload-dialog.tsx';
import { WithdrawDialog } from './withdraw-dialog.tsx';

type Task =
  | { kind: 'upload'; files: File[]; to: DocumentRecord | Place }
  | { kind: 'refile'; document: DocumentRecord }
  | { kind: 'preview' | 'withdraw'; document: DocumentRecord; version: VersionRecord };

interface DocumentsContextValue {
  contract: ContractRecord;
  documents: Documents | undefined;
  failure: Failure | undefined;
  canEdit: boolean;
  isPast: boolean;
  retry(): void;
  begin(task: Task): void;
  chooseFiles(to: DocumentRecord | Place): void;
}

const DocumentsContext = createContext<DocumentsContextValue | null>(null);

export function useDocumentsContext(): DocumentsContextValue {
  const context = use(DocumentsContext);
  if (!context) throw new Error('Documents are shown inside a DocumentsProvider.');
  return context;
}

/** A dropped file goes to the nearest step, amendment or checklist item around the pointer. */
function placeOf(target: Element | undefined): Place {
  const marked = target?.closest<HTMLElement>('[data-step-id], [data-amendment-id], [data-item-id]');
  const { stepId = null, amendmentId = null, itemId = null } = marked?.dataset ?? {};
  return { step_id: stepId, amendment_id: amendmentId, item_id: itemId };
}

function TaskDialog({ task, onClose }: { task: Task; onClose(): void }): ReactNode {
  const { contract, documents } = useDocumentsContext();
  const [contractId, sharing] = [contract.contract_id, sharingOf(contract, documents)];
  const latest = (to: DocumentRecord | Place): DocumentRecord | Place =>
    ('document_id' in to && documents?.Items.find(({ document_id }) => document_id === to.document_id)) || to;
  switch (task.kind) {
    case 'upload':
      return (
        <UploadDialog
          contract={contract}
          sharing={sharing}
          files={task.files}
          to={latest(task.to)}
          onClose={onClose}
        />
      );
    case 'refile':
      return (
        <RefileDialog contract={contract} sharing={sharing} document={task.document} onClose={onClose} />
      );
    case 'withdraw':
      return (
        <WithdrawDialog
          contractId={contractId}
          document={task.document}
          version={task.version}
          onClose={onClose}
        />
      );
    case 'preview':
      return (
        <PreviewDialog
          contractId={contractId}
          documentId={task.document.document_id}
          version={task.version}
          onClose={onClose}
        />
      );
  }
}

/** Shares one document list, one file chooser and one dialog among all the parts of a page that show documents. */
export function DocumentsProvider({
  contract,
  isPast = false,
  children,
}: {
  contract: ContractRecord;
  /** Shows the documents as they were at the contract's version, read-only. */
  isPast?: boolean;
  children: ReactNode;
}): ReactNode {
  const { contract_id, version } = contract;
  const present = useDocumentsQuery(contract_id, { skip: isPast, refetchOnMountOrArgChange: true });
  const past = usePastDocumentsQuery(
    { contract_id, version },
    { skip: !isPast, refetchOnMountOrArgChange: true },
  );
  const { currentData, error, refetch } = isPast ? past : present;
  const [task, begin] = useState<Task>();
  const chooser = useRef<HTMLInputElement>(null);
  const choosingFor = useRef<DocumentRecord | Place>(ON_THE_CONTRACT);
  const canEdit = !isPast && contract.rights.includes('edit') && !isDeleted(contract);

  const items = useItemOptions(contract);
  const labelOf = (place: Place): string | undefined =>
    (
      items.find(({ value }) => value === place.item_id) ??
      placesOf(contract).find((each) => isAt(each, place))
    )?.label;

  function chooseFiles(to: DocumentRecord | Place): void {
    choosingFor.current = to;
    if (chooser.current)
      Object.assign(chooser.current, { value: '', multiple: !('document_id' in to) }).click();
  }

  return (
    <DocumentsContext
      value={{
        contract,
        documents: currentData,
        failure: error && failureOf(error),
        canEdit,
        isPast,
        retry: refetch,
        begin,
        chooseFiles,
      }}
    >
      {children}
      {canEdit && (
        <input
          ref={chooser}
          type="file"
          hidden
          onChange={({ currentTarget: { files } }) =>
            files?.length && begin({ kind: 'upload', files: [...files], to: choosingFor.current })
          }
        />
      )}
      <FileDrop
        isOpen={canEdit && !task}
        describe={(target) => `Drop to add to: ${labelOf(placeOf(target))}`}
        onDrop={(files, target) => begin({ kind: 'upload', files, to: placeOf(target) })}
      />
      {task && <TaskDialog task={task} onClose={() => begin(undefined)} />}
    </DocumentsContext>
  );
}
