import { Button } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ComponentType, type ReactNode, useId, useState } from 'react';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import type { ViewerProps } from '#web/shared/files/download-version.tsx';
import { useModal } from '#web/shared/ui/use-modal.ts';
import { KeyButton } from './decision-bar.tsx';
import classes from './desk.module.css';
import { DocumentAtDesk } from './document-at-desk.tsx';

interface DeskProps {
  seen: QueuedDocument;
  /** The documents that wait, as far as they are loaded. */
  queue: readonly QueuedDocument[];
  /** What the last decision was, and how many documents wait. */
  status: string;
  Viewer: ComponentType<ViewerProps>;
  nameOf(email: string): string;
  /** Undefined closes the desk. */
  onShow(queued: QueuedDocument | undefined): void;
  onDecided(decision: 'approved' | 'returned'): void;
}

/** Fills the window with one document after another, to be decided by keyboard. */
export function Desk({ seen, queue, status, onShow, onDecided, ...rest }: DeskProps): ReactNode {
  const [dialog, id] = [useModal(), useId()];
  // By document, so that a note waits while the broker looks at another.
  const [notes, setNotes] = useState<Partial<Record<string, string>>>({});
  const note = notes[seen.document_id];
  const onNote = (text: string | undefined): void => setNotes({ ...notes, [seen.document_id]: text });

  const place = queue.findIndex(({ document_id }) => document_id === seen.document_id);
  const [previous, next] = [queue[place - 1], queue[place + 1]];

  useWindowEvent('keydown', (event) => {
    const { target, key, altKey, ctrlKey, metaKey, repeat } = event;
    if (altKey || ctrlKey || metaKey || !(target instanceof Element) || target.closest('textarea')) return;
    // Another dialog may lie over this one.
    if ((target.closest('dialog') ?? dialog.current) !== dialog.current) return;
    const buttons = [...(dialog.current?.querySelectorAll<HTMLElement>('[aria-keyshortcuts]') ?? [])];
    const button = buttons.find((each) => each.getAttribute('aria-keyshortcuts') === key.toUpperCase());
    // In a select, a letter finds an option.
    if (!button || target.closest('select')) return;
    event.preventDefault();
    if (!repeat) button.click();
  });

  return (
    <dialog
      ref={dialog}
      className={classes.desk}
      aria-labelledby={id}
      onCancel={(event) => {
        if (note === undefined) return onShow(undefined);
        event.preventDefault();
        return note.trim() ? undefined : onNote(undefined);
      }}
    >
      <div className={classes.head}>
        <div>
          <h2 id={id}>
            {seen.name}
            {seen.version > 1 && `, version ${seen.version}`}
          </h2>
          <p className={classes.remark} role="status">
            {status}
          </p>
        </div>
        <KeyButton shortcut="K" label="Previous" disabled={!previous} onClick={() => onShow(previous)} />
        <KeyButton shortcut="J" label="Next" disabled={!next} onClick={() => onShow(next)} />
        <Button variant="default" onClick={() => onShow(undefined)}>
          Close
        </Button>
      </div>
      <DocumentAtDesk
        key={`${seen.document_id} ${seen.version} ${seen.waiting_since}`}
        {...rest}
        seen={seen}
        latest={queue[place]}
        note={note}
        onNote={onNote}
        onShow={onShow}
        onDecided={(decision) => {
          onNote(undefined);
          onDecided(decision);
        }}
      />
    </dialog>
  );
}
