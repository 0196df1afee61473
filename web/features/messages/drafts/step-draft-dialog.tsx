import { Button } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { formatStreet } from '#domain/places/address.ts';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { useIdempotency } from '#web/shared/api/idempotency.ts';
import { useWriteMessage } from '#web/shared/contract/write-message.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { useSendMessageMutation } from '../api.ts';
import { useDiscardDraftMutation } from './api.ts';
import { type Draft, fateOf, mailedTo, messageOf, namesOf, useHasMailServer, whyNow } from './draft.ts';
import classes from './drafts.module.css';
import { Review, useReviewed, useWhileCopying } from './review.tsx';

interface StepDraftDialogProps {
  draft: Draft;
  /** It has left the list since it was opened. */
  isGone: boolean;
  /** With what was done, if anything. */
  onClose(outcome?: string): void;
}

export function StepDraftDialog({ draft: latest, isGone, onClose }: StepDraftDialogProps): ReactNode {
  const draft = useWhileCopying(latest);
  const { contract_id, draft_id, template_name, sends_itself } = draft;
  const message = messageOf(draft);
  const reviewed = useReviewed(message);
  const hasMailServer = useHasMailServer();
  const writeMessage = useWriteMessage();
  const keyed = useIdempotency();
  const [send, sending] = useSendMessageMutation();
  const [discard, discarding] = useDiscardDraftMutation();
  const isBusy = sending.isLoading || discarding.isLoading;
  const error = sending.error ?? discarding.error;
  const fate = fateOf(draft);

  async function sendIt(): Promise<void> {
    discarding.reset();
    if ((await send(keyed(message))).data)
      onClose(`“${template_name}” is on its way to ${namesOf(mailedTo(draft))}.`);
  }

  async function discardIt(): Promise<void> {
    sending.reset();
    if ((await discard({ contract_id, draft_id })).data) onClose(`“${template_name}” is discarded.`);
  }

  function edit(): void {
    onClose();
    writeMessage?.(messageOf(latest));
  }

  return (
    <Dialog
      title={`${template_name}: ${formatStreet(draft)}`}
      onClose={() => onClose()}
      problem={error && describeWriteFailure(failureOf(error))}
      buttons={
        (!isGone || isBusy) && (
          <>
            <Button
              variant="default"
              loading={discarding.isLoading}
              disabled={sending.isLoading}
              onClick={discardIt}
            >
              {sends_itself ? 'Stop and discard' : 'Discard'}
            </Button>
            {writeMessage && (
              <Button variant="default" disabled={isBusy} onClick={edit}>
                Edit
              </Button>
            )}
            {hasMailServer && (
              <Button
                leftSection={<IconSend size={16} aria-hidden />}
                loading={sending.isLoading}
                disabled={!reviewed.isSendable || discarding.isLoading}
                onClick={sendIt}
              >
                Send
              </Button>
            )}
          </>
        )
      }
    >
      {/* It takes the first focus, which would otherwise scroll a long preview down to the buttons. */}
      <p tabIndex={-1} className={classes.lead}>
        {whyNow(draft)}. To {namesOf(mailedTo(draft))}.
      </p>
      {isGone && !isBusy ? (
        <Notice kind="info">
          This draft no longer waits: it has been dealt with, or its step has changed.
        </Notice>
      ) : (
        fate && <Notice kind="info">{fate}</Notice>
      )}
      {(!isGone || isBusy || !hasMailServer) && <Review draft={draft} reviewed={reviewed} />}
    </Dialog>
  );
}
