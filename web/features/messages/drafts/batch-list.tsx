import { Button, Checkbox } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { count } from '#web/shared/contract/wording.ts';
import { Dialog } from '#web/shared/ui/dialog.tsx';
import { FormBar } from '#web/shared/ui/form.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Loading } from '#web/shared/ui/states.tsx';
import { UnsavedGuard } from '#web/shared/ui/unsaved-guard.tsx';
import { BatchDialog } from './batch-dialog.tsx';
import { BatchRow, type RowWording } from './batch-row.tsx';
import { type Draft, useHasMailServer } from './draft.ts';
import classes from './drafts.module.css';
import { type Batch, mailsIn, type Progress, type Row } from './use-batch.ts';

function describeProgress({ of, done, mails, isRunning }: Progress): string {
  if (isRunning) return `Sending ${done + 1} of ${of}. Please keep this page open.`;
  const sent = `${count(mails, 'e-mail')} ${mails === 1 ? 'is on its' : 'are on their'} way.`;
  return done < of ? `${sent} You stopped the other ${of - done}.` : sent;
}

interface BatchListProps {
  /** Names the list. */
  label: string;
  batch: Batch;
  /** Those on show, and the only ones that can be sent. */
  rows: readonly Row[];
  wordingOf(draft: Draft): RowWording;
  controlsOf?(row: Row): ReactNode;
  /** Asks first, where one click could mail more people than fit on the screen. */
  question?(rows: readonly Row[]): string;
}

/** Drafts to review one by one, and to send in one action. */
export function BatchList({
  label,
  batch,
  rows,
  wordingOf,
  controlsOf,
  question,
}: BatchListProps): ReactNode {
  const hasMailServer = useHasMailServer();
  const [openKey, setOpenKey] = useState<string>();
  // Fixed when the question is asked, so that a draft that arrives meanwhile does not go unseen.
  const [asked, setAsked] = useState<readonly Row[]>();
  if (hasMailServer === undefined) return <Loading />;

  const { progress } = batch;
  const isBusy = progress?.isRunning ?? false;
  const ticked = rows.filter(({ isTicked }) => isTicked);
  const usual = rows.filter(({ isWaiting, problem, draft }) => isWaiting && !problem && !draft.caution);
  const open = rows.find(({ key }) => key === openKey);
  const next = open && rows.slice(rows.indexOf(open) + 1).find(({ isWaiting }) => isWaiting);
  const failed = rows.filter(({ failure, isWaiting }) => failure && isWaiting).length;
  const sendLabel = (chosen: readonly Row[]): string => `Send ${count(mailsIn(chosen), 'e-mail')}`;

  return (
    <>
      {!hasMailServer && (
        <Notice kind="info">
          This server does not send e-mail yet. Open each message to copy it, or to send it from your own mail
          program.
        </Notice>
      )}
      <div className={classes.panel}>
        {hasMailServer && usual.length > 1 && (
          <div className={classes.heading}>
            <Checkbox
              label={`${ticked.length} ticked`}
              aria-label={`${ticked.length} ticked: tick all or none`}
              checked={usual.every(({ isTicked }) => isTicked)}
              indeterminate={ticked.length > 0 && !usual.every(({ isTicked }) => isTicked)}
              disabled={isBusy}
              onChange={() =>
                batch.choose(ticked.length > 0 ? ticked : usual, { isTicked: ticked.length === 0 })
              }
            />
          </div>
        )}
        <ul aria-label={label}>
          {rows.map((row) => (
            <BatchRow
              key={row.key}
              row={row}
              {...wordingOf(row.draft)}
              hasMailServer={hasMailServer}
              isBusy={isBusy}
              onTick={(isTicked) => batch.choose([row], { isTicked })}
              onOpen={() => setOpenKey(row.key)}
            >
              {controlsOf?.(row)}
            </BatchRow>
          ))}
        </ul>
      </div>
      {hasMailServer && (progress || rows.some(({ isWaiting }) => isWaiting)) && (
        <FormBar
          status={progress ? describeProgress(progress) : 'Each reader gets a copy of their own'}
          error={!isBusy && failed > 0 && `${count(failed, 'message')} could not be sent. The list says why.`}
        >
          {isBusy && (
            <Button variant="default" onClick={batch.stop}>
              Stop
            </Button>
          )}
          <Button
            leftSection={<IconSend size={16} aria-hidden />}
            loading={isBusy}
            disabled={ticked.length === 0}
            onClick={() => (question ? setAsked(ticked) : batch.send(ticked))}
          >
            {ticked.length > 0 ? sendLabel(ticked) : 'Send'}
          </Button>
        </FormBar>
      )}
      {open && (
        <BatchDialog
          title={wordingOf(open.draft).title}
          row={open}
          batch={batch}
          onNext={next && (() => setOpenKey(next.key))}
          onClose={() => setOpenKey(undefined)}
        />
      )}
      {asked && (
        <Dialog
          title={`${sendLabel(asked)}?`}
          dismiss="Not yet"
          onClose={() => setAsked(undefined)}
          buttons={
            <Button
              onClick={() => {
                setAsked(undefined);
                batch.send(asked);
              }}
            >
              Send them
            </Button>
          }
        >
          <p>{question?.(asked)}</p>
        </Dialog>
      )}
      <UnsavedGuard unsaved={isBusy || batch.rows.some(({ isEdited, isWaiting }) => isEdited && isWaiting)} />
    </>
  );
}
