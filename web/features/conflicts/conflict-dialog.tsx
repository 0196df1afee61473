import { Button, Radio } from '@mantine/core';
import { type ReactNode, useId, useState } from 'react';
import { Dialog } from '#web/ui/dialog.tsx';
import type { Clash } from './clash.ts';
import classes from './conflicts.module.css';

interface ConflictDialogProps<Draft> {
  clashes: Clash<Draft>[];
  savedBy: string | undefined;
  /** Gives the clashes in which theirs was chosen. */
  onSettle(yielded: Clash<Draft>[]): void;
  onClose(): void;
}

export function ConflictDialog<Draft>(props: ConflictDialogProps<Draft>): ReactNode {
  const { clashes, savedBy = 'Someone', onSettle, onClose } = props;
  const id = useId();
  const [yielded, setYielded] = useState(() => clashes.filter(({ startsOnTheirs }) => startsOnTheirs));

  const choice = (clash: Clash<Draft>, index: number, whose: 'yours' | 'theirs'): ReactNode => (
    <Radio
      name={`${id}-${index}`}
      label={
        <>
          <strong>{whose === 'yours' ? 'Yours:' : 'Theirs:'}</strong> {clash[whose] || '(empty)'}
        </>
      }
      checked={yielded.includes(clash) === (whose === 'theirs')}
      onChange={() =>
        setYielded(clashes.filter((each) => (each === clash ? whose === 'theirs' : yielded.includes(each))))
      }
    />
  );

  return (
    <Dialog
      title="Someone else changed this too"
      onClose={onClose}
      dismiss="Back to editing"
      buttons={<Button onClick={() => onSettle(yielded)}>Save these choices</Button>}
    >
      <p>
        {savedBy} saved a change while you were editing. Choose what to keep. All other changes, yours and
        theirs, are kept.
      </p>
      {clashes.map((clash, index) => (
        <fieldset key={index} className={classes.clash}>
          <legend>{clash.label}</legend>
          {choice(clash, index, 'yours')}
          {choice(clash, index, 'theirs')}
        </fieldset>
      ))}
    </Dialog>
  );
}
