import { Button } from '@mantine/core';
import { type ReactNode, useContext, useLayoutEffect, useState } from 'react';
import { type Location, useBeforeUnload, useBlocker } from 'react-router-dom';
import { IsDetached } from './detached.ts';
import { Dialog } from './dialog.tsx';
import { PANEL_PARAM } from './side-panel.tsx';

/** Pass these options to `navigate` after a save, so that the guard does not block it. */
export const AFTER_SAVING = { replace: true, state: { saved: true } };

/** How many of the page's forms hold unsaved changes. The router takes only one blocker, so they share it. */
let unsavedForms = 0;

export const hasUnsavedForms = (): boolean => unsavedForms > 0;

/** Asks for confirmation before a link, Back or closing the tab would discard unsaved changes. */
export function UnsavedGuard({ unsaved }: { unsaved: boolean }): null {
  const isBlocking = !useContext(IsDetached) && unsaved;
  useLayoutEffect(() => {
    if (!isBlocking) return undefined;
    unsavedForms += 1;
    return () => {
      unsavedForms -= 1;
    };
  }, [isBlocking]);
  useBeforeUnload((event) => {
    if (unsaved) event.preventDefault();
  });
  return null;
}

const placeOf = ({ pathname, search }: Location): string =>
  `${pathname} ${new URLSearchParams(search).get(PANEL_PARAM)}`;

/** The question that an `UnsavedGuard` asks. The app renders it once. */
export function LeaveDialog(): ReactNode {
  const blocker = useBlocker(
    ({ currentLocation, nextLocation, historyAction }) =>
      hasUnsavedForms() &&
      placeOf(nextLocation) !== placeOf(currentLocation) &&
      !(historyAction === 'REPLACE' && nextLocation.state?.saved),
  );
  // The router lets go in a transition, and until then the open dialog would swallow the next key.
  const [answered, setAnswered] = useState<Location>();
  if (blocker.state !== 'blocked' || blocker.location === answered) return null;
  const answer = (act: () => void) => (): void => {
    setAnswered(blocker.location);
    act();
  };
  return (
    <Dialog
      title="Leave without saving?"
      onClose={answer(blocker.reset)}
      dismiss="Keep editing"
      buttons={
        <Button color="red" onClick={answer(blocker.proceed)}>
          Discard changes
        </Button>
      }
    >
      <p>What you typed on this page has not been saved.</p>
    </Dialog>
  );
}
