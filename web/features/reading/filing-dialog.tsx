import { Button } from '@mantine/core';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Saved } from '#command-api/contracts/schemas.ts';
import { PURCHASE_CONTRACT } from '#domain/brokerages/suggested-checklist.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { useLazyChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { UploadList } from '#web/shared/files/upload-list.tsx';
import { useUploads } from '#web/shared/files/use-uploads.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { useSavedContractMutation } from './api.ts';

const PLACES = {
  contract: ({ steps }: ContractRecord) => ({
    step_id: steps.find(({ role }) => role === 'acceptance')?.step_id ?? '',
  }),
  amendment: ({ amendments }: ContractRecord) => ({ amendment_id: amendments.at(-1)?.amendment_id ?? '' }),
};

interface FilingDialogProps {
  what: keyof typeof PLACES;
  saved: Saved;
  files: readonly File[];
  onDone(): void;
}

/** Files the signed papers once their form is saved. It covers the form, so that a failure cannot lead to a second save. */
export function FilingDialog({ what, saved, files, onDone }: FilingDialogProps): ReactNode {
  const { uploads, send } = useUploads(files);
  const [readSaved, { error }] = useSavedContractMutation();
  const [readChecklist] = useLazyChecklistQuery();
  const hasFailed = error !== undefined || uploads.some(({ problem }) => problem);

  async function file(): Promise<void> {
    // At the saved version, the last amendment is this one.
    const { data } = await readSaved(saved);
    if (!data) return;
    const { contract_id } = saved;
    const checklist =
      what === 'contract' && data.filing ? (await readChecklist({ contract_id })).data : undefined;
    const item = checklist?.Items.find(({ item_id }) => item_id === PURCHASE_CONTRACT);
    const place = { ...PLACES[what](data), ...(item && { item_id: item.item_id }) };
    if (await send({ contract_id, audience: 'team', ...place })) onDone();
  }

  const hasStarted = useRef(false);
  useEffect(() => {
    if (!hasStarted.current) file();
    hasStarted.current = true;
  });

  return (
    <Dialog
      title={`The ${what} is saved`}
      onClose={onDone}
      dismiss="Go on without the file"
      problem={error && failureOf(error).message}
      buttons={hasFailed && <Button onClick={file}>Try again</Button>}
    >
      <p>
        {hasFailed
          ? 'Its file is not filed yet. Try again, or add it later under Documents.'
          : 'Filing it...'}
      </p>
      <UploadList uploads={uploads} />
    </Dialog>
  );
}
