import { type ReactNode, useState } from 'react';
import type { Reader } from '#command-api/documents/schemas.ts';
import type { DocumentRecord } from '#domain/contract/documents/record.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { FormDialog } from '#web/ui/form-dialog.tsx';
import { describeWriteFailure, failureOf } from '../server/failure.ts';
import { useIdempotency } from '../server/idempotency.ts';
import { useRefileDocumentMutation } from './api.ts';
import classes from './documents.module.css';
import { isAt, type Placement, PlacementFields } from './placement-fields.tsx';

interface RefileDialogProps {
  contract: ContractRecord;
  readers: readonly Reader[];
  document: DocumentRecord;
  onClose(): void;
}

export function RefileDialog({ contract, readers, document, onClose }: RefileDialogProps): ReactNode {
  const [placement, setPlacement] = useState<Placement>(document);
  const [refile, { isLoading, error }] = useRefileDocumentMutation();
  const keyed = useIdempotency();

  async function save(): Promise<void> {
    const { audience, step_id, amendment_id } = placement;
    // Only what was changed, so that a move does not undo a colleague's narrowing of the audience.
    const { data } = await refile(
      keyed({
        contract_id: contract.contract_id,
        document_id: document.document_id,
        ...(audience !== document.audience && { audience }),
        ...(!isAt(placement, document) && { step_id, amendment_id }),
      }),
    );
    if (data) onClose();
  }

  return (
    <FormDialog
      title="Share or move"
      onClose={onClose}
      button="Save"
      busy={isLoading}
      problem={error && describeWriteFailure(failureOf(error))}
      onSubmit={save}
    >
      <p className={classes.words}>{document.name}</p>
      <PlacementFields contract={contract} readers={readers} value={placement} onChange={setPlacement} />
    </FormDialog>
  );
}
