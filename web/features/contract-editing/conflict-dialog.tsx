import { Button, Radio } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { isCalendarDate } from '#domain/calendar/dates.ts';
import { formatDate } from '#domain/calendar/format.ts';
import { dollars } from '#domain/input/money.ts';
import { formatDollars } from '#domain/money.ts';
import { formatPhone } from '#domain/phone.ts';
import { Dialog } from '#web/ui/dialog.tsx';
import classes from './editing.module.css';
import type { Conflict } from './use-editor.ts';

function readable(key: string, value: string): string {
  if (!value) return '(empty)';
  if (key.endsWith('_phone')) return formatPhone(value);
  const amount =
    key === 'sale_price' || key === 'earnest_money' ? dollars(key).safeParse(value).data : undefined;
  if (amount) return formatDollars(amount);
  return isCalendarDate(value) ? formatDate(value) : value;
}

interface ConflictDialogProps {
  conflict: Conflict;
  onSettle(conflict: Conflict, yielded: string[]): void;
  onClose(): void;
}

export function ConflictDialog({ conflict, onSettle, onClose }: ConflictDialogProps): ReactNode {
  const [yielded, setYielded] = useState<string[]>([]);
  return (
    <Dialog
      title="Someone else changed this too"
      onClose={onClose}
      dismiss="Back to editing"
      buttons={<Button onClick={() => onSettle(conflict, yielded)}>Save these choices</Button>}
    >
      <p>
        {conflict.latest.updatedBy} saved this contract while you were editing. Choose what to keep. All other
        changes, yours and theirs, are kept.
      </p>
      {conflict.clashes.map(({ key, label, mine, theirs }) => (
        <fieldset key={key} className={classes.clash}>
          <legend>{label}</legend>
          <Radio
            name={key}
            label={
              <>
                <strong>Yours:</strong> {readable(key, mine)}
              </>
            }
            checked={!yielded.includes(key)}
            onChange={() => setYielded(yielded.filter((each) => each !== key))}
          />
          <Radio
            name={key}
            label={
              <>
                <strong>Theirs:</strong> {readable(key, theirs)}
              </>
            }
            checked={yielded.includes(key)}
            onChange={() => setYielded([...yielded, key])}
          />
        </fieldset>
      ))}
    </Dialog>
  );
}
