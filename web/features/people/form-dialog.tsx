import { Button } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import { Dialog } from '#web/ui/dialog.tsx';
import { Notice } from '#web/ui/notice.tsx';
import classes from './people.module.css';

interface FormDialogProps {
  title: string;
  button: string;
  danger?: boolean;
  busy: boolean;
  problem: string | undefined;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, button, danger, busy, problem, onSubmit, onClose, children } = props;
  const form = useId();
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
      <form
        id={form}
        className={classes.fields}
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
        }}
      >
        {children}
        {problem && <Notice kind="error">{problem}</Notice>}
      </form>
    </Dialog>
  );
}
