import { Button } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link, useBeforeUnload } from 'react-router-dom';
import { commonAudience } from '#domain/contracts/audience.ts';
import { differing } from '#domain/contracts/edit/differing.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import type { Sharing } from '#web/shared/contract/audience-field.tsx';
import { amendPath } from '#web/shared/contract/paths.ts';
import { count } from '#web/shared/contract/wording.ts';
import { UploadList } from '#web/shared/files/upload-list.tsx';
import { isToSend, useUploads } from '#web/shared/files/use-uploads.ts';
import { isReadable } from '#web/shared/reading/readable.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import classes from './documents.module.css';
import { type Place, type Placement, PlacementFields } from './placement-fields.tsx';

interface UploadDialogProps {
  contract: ContractRecord;
  sharing: Sharing;
  files: readonly File[];
  /** The document that gets a new version, or the place where new documents go. */
  to: DocumentRecord | Place;
  onClose(): void;
}

export function UploadDialog({ contract, sharing, files, to, onClose }: UploadDialogProps): ReactNode {
  const earlier = 'document_id' in to ? to : undefined;
  const [chosen, choose] = useState<Partial<Placement>>({});
  const latest = earlier?.current ? earlier.audience : 'team';
  // If a colleague widens the document's audience while the dialog is open, this file must not get the wider one.
  const [atOpening] = useState(latest);
  const inherited = commonAudience(latest, atOpening, contract.side);
  const { step_id, amendment_id, item_id = null } = to;
  const placement = { audience: inherited, step_id, amendment_id, item_id, ...chosen };
  const { uploads, send } = useUploads(files);
  const isSending = uploads.some(({ state }) => state === 'sending');
  const canSend = isSending || uploads.some(isToSend);
  const mayBeAmendment =
    contract.contract_status === 'Pending' &&
    !earlier &&
    !item_id &&
    uploads.length === 1 &&
    uploads.every(({ file, state }) => state === 'waiting' && isReadable(file));
  useBeforeUnload((event) => {
    if (isSending) event.preventDefault();
  });

  async function upload(): Promise<void> {
    const isWhole = await send({
      contract_id: contract.contract_id,
      ...(earlier && { document_id: earlier.document_id }),
      // An inherited audience is sent as an upper limit, since someone may just have narrowed it.
      ...(placement.audience === 'team' || placement.audience !== inherited
        ? { audience: placement.audience }
        : { at_most: inherited }),
      step_id: placement.step_id ?? '',
      amendment_id: placement.amendment_id ?? '',
      // A new version keeps its document's item, even one that has left the checklist or that a broker just chose.
      ...(placement.item_id !== (earlier ? item_id : null) && { item_id: placement.item_id ?? '' }),
    });
    if (isWhole) onClose();
  }

  return (
    <Dialog
      title={
        earlier
          ? 'Add a new version'
          : `Add ${files.length === 1 ? 'a document' : count(files.length, 'document')}`
      }
      onClose={onClose}
      dismiss={
        isSending ? 'Stop' : uploads.some(({ state }) => state === 'done') || !canSend ? 'Close' : 'Cancel'
      }
      buttons={
        canSend && (
          <Button loading={isSending} onClick={upload}>
            {uploads.some(({ state }) => state === 'failed') ? 'Try again' : 'Upload'}
          </Button>
        )
      }
    >
      {earlier && (
        <p className={classes.words}>
          It follows “{earlier.name}”. Earlier versions are kept, for the team only.
        </p>
      )}
      <UploadList uploads={uploads} />
      {mayBeAmendment && (
        <div className={classes.offer}>
          <p>Does it change a date or the price?</p>
          <Button component={Link} to={amendPath(contract)} state={{ file: files[0] }} variant="default">
            Read as an amendment
          </Button>
        </div>
      )}
      {canSend && (
        <PlacementFields
          contract={contract}
          sharing={sharing}
          value={placement}
          disabled={isSending}
          onChange={(value) =>
            choose({
              ...chosen,
              ...differing(['audience', 'step_id', 'amendment_id', 'item_id'], value, placement),
            })
          }
        />
      )}
    </Dialog>
  );
}
