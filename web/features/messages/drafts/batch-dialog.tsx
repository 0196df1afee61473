import { Button, Checkbox } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { TextFields } from '../text-fields.tsx';
import { messageOf, useHasMailServer } from './draft.ts';
import classes from './drafts.module.css';
import { Review, useReviewed, useWhileCopying } from './review.tsx';
import type { Batch, Row } from './use-batch.ts';

function RowReview({ row, batch }: { row: Row; batch: Batch }): ReactNode {
  const { words, isWaiting, isTicked, problem } = row;
  const draft = useWhileCopying(row.draft);
  const [isEditing, setEditing] = useState(false);
  const reviewed = useReviewed(messageOf(draft, words));
  const hasMailServer = useHasMailServer();
  return (
    <>
      {isWaiting && (
        <div className={classes.choices}>
          {hasMailServer && (
            <Checkbox
              label="Send this one"
              checked={isTicked}
              disabled={problem !== null}
              onChange={({ currentTarget }) => batch.choose([row], { isTicked: currentTarget.checked })}
            />
          )}
          <QuietButton icon={IconPencil} aria-expanded={isEditing} onClick={() => setEditing(!isEditing)}>
            Edit
          </QuietButton>
        </div>
      )}
      {isEditing && (
        <TextFields
          subject={words.subject}
          body={words.body}
          onChange={(text) =>
            batch.choose([row], { words: { template_id: words.template_id, ...text }, failure: undefined })
          }
        />
      )}
      <Review draft={draft} reviewed={reviewed} />
    </>
  );
}

interface BatchDialogProps {
  title: string;
  row: Row;
  batch: Batch;
  onNext: (() => void) | undefined;
  onClose(): void;
}

/** One draft of many. Its edits are kept for when they are all sent. */
export function BatchDialog({ title, row, batch, onNext, onClose }: BatchDialogProps): ReactNode {
  return (
    <Dialog
      title={title}
      dismiss="Back to the list"
      onClose={onClose}
      buttons={
        onNext && (
          <Button variant="default" onClick={onNext}>
            Next
          </Button>
        )
      }
    >
      <RowReview key={row.key} row={row} batch={batch} />
    </Dialog>
  );
}
