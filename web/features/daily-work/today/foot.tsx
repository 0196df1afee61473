import { Button } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconX } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { IconButton } from '#web/shared/ui/icon-button.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import type { Item } from './items.ts';
import { NotDoneNotice } from './not-done-notice.tsx';
import classes from './today.module.css';
import type { Triage } from './use-triage.ts';

const KEYS = [
  ['J K', 'move'],
  ['Enter', 'open'],
  ['D', 'done'],
  ['C', 'call'],
  ['W', 'write'],
  ['N', 'note'],
  ['S', 'snooze'],
  ['A', 'assign'],
  ['X', 'select'],
  ['Z', 'undo'],
] as const;

interface FootProps {
  selected: readonly Item[];
  onClear(): void;
  triage: Triage;
  showsKeys: boolean;
}

/** What is selected or was just done, and the keys. It stays at the foot of the window. */
export function Foot({ selected, onClear, triage, showsKeys }: FootProps): ReactNode {
  const isSelecting = selected.length > 0;
  const { undo } = triage;
  const unlessAsking = (act: () => unknown) => (): unknown => document.querySelector('dialog[open]') ?? act();
  useHotkeys([['z', unlessAsking(() => undo?.())]]);
  useHotkeys(isSelecting ? [['d', unlessAsking(finish)]] : []);

  // The last row has no other to pass the focus to.
  const undoButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!showsKeys && document.activeElement === document.body) undoButton.current?.focus();
  }, [showsKeys]);

  function finish(): void {
    triage.ofRows.finish(selected);
    onClear();
  }

  return (
    <div className={`${classes.foot} no-print`}>
      <NotDoneNotice />
      {triage.problem && <Notice kind="error">{triage.problem}</Notice>}
      <div className={classes.status}>
        <p role="status">
          {[triage.status, isSelecting && `${selected.length} selected`].filter(Boolean).join('. ')}
        </p>
        {undo && (
          <Button ref={undoButton} variant="default" size="xs" aria-keyshortcuts="Z" onClick={undo}>
            Undo
          </Button>
        )}
        {!isSelecting && triage.status && (
          <IconButton icon={IconX} label="Dismiss" onClick={triage.dismiss} />
        )}
        {isSelecting && (
          <>
            <QuietButton onClick={onClear}>Clear</QuietButton>
            <Button
              size="xs"
              aria-keyshortcuts="D"
              rightSection={
                <kbd className={classes.key} aria-hidden>
                  D
                </kbd>
              }
              onClick={finish}
            >
              Mark as done
            </Button>
          </>
        )}
      </div>
      {showsKeys && (
        <ul className={classes.keys} aria-label="Keys">
          {KEYS.map(([keys, action]) => (
            <li key={keys}>
              {keys.split(' ').map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}{' '}
              {action}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
