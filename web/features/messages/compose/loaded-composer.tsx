import { skipToken } from '@reduxjs/toolkit/query';
import { type ReactNode, useState } from 'react';
import { failureOf } from '#web/shared/api/failure.ts';
import { useContractQuery } from '#web/shared/contract/api.ts';
import type { MessageStart } from '#web/shared/contract/write-message.ts';
import { useMailStatusQuery } from '#web/shared/mail/status.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useMessagePreviewQuery } from '../api.ts';
import { useTemplatesQuery } from '../templates/api.ts';
import { Composer, type ComposerEvents } from './composer.tsx';
import { placeOf } from './unsent.ts';
import { toEveryone } from './use-previews.ts';

export interface ComposeDialogProps extends ComposerEvents {
  start: MessageStart;
}

/** Once it has opened, a failed refetch leaves the composer as it is. */
export function LoadedComposer({ start: first, ...events }: ComposeDialogProps): ReactNode {
  const [start, setStart] = useState(first);
  const { contract_id } = start;
  const contract = useContractQuery(contract_id);
  const templates = useTemplatesQuery({ contract_id });
  const mail = useMailStatusQuery();
  const roster = useMessagePreviewQuery(contract.data ? toEveryone(contract.data) : skipToken);
  if (contract.data && roster.data && templates.data && mail.data)
    return (
      <Composer
        key={placeOf(start)}
        {...events}
        start={start}
        contract={contract.data}
        templates={templates.data.Items}
        roster={roster.data.readers}
        hasMailServer={mail.data.delivery === 'smtp'}
        onOpen={setStart}
      />
    );
  const failed = [contract, roster, templates, mail].find(({ error, isFetching }) => error && !isFetching);
  return (
    <Dialog large title="Write a message" onClose={() => events.onClose()}>
      {failed ? (
        <LoadFailure message={failureOf(failed.error).message} retry={failed.refetch} />
      ) : (
        <Loading />
      )}
    </Dialog>
  );
}
