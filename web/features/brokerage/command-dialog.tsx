import { Button } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useId } from 'react';
import { Dialog } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/notice.tsx';
import classes from './brokerage.module.css';
import type { Commands } from './files-api.ts';
import { useCommand } from './use-command.ts';

interface CommandDialogProps<Route extends keyof Commands> {
  title: string;
  /** What will follow from it. */
  effect: string;
  button: string;
  danger?: boolean;
  route: Route;
  body: Commands[Route];
  onClose(): void;
  onStored?(): void;
  children?: ReactNode;
}

/** Asks before a command, and stays open with its typing if that fails. */
export function CommandDialog<Route extends keyof Commands>(props: CommandDialogProps<Route>): ReactNode {
  const { title, effect, button, danger, route, body, onClose, onStored = onClose, children } = props;
  const { give, busy, problem } = useCommand(route);
  const form = useId();

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await give(body)) onStored();
  }

  return (
    <Dialog
      title={title}
      onClose={onClose}
      buttons={
        <>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" form={form} color={danger ? 'red' : 'teal'} loading={busy}>
            {button}
          </Button>
        </>
      }
    >
      <p>{effect}</p>
      <form id={form} className={classes.fields} noValidate onSubmit={submit}>
        {children}
        {problem && <Notice kind="error">{problem}</Notice>}
      </form>
    </Dialog>
  );
}
