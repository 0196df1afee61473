import { Checkbox, VisuallyHidden } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Day } from '#web/ui/day.tsx';
import { Panel } from '#web/ui/panel.tsx';
import { DateWarning } from '../contracts/marks.tsx';
import classes from './editing.module.css';
import type { Editor } from './use-editor.ts';
import { useValues } from './use-field.ts';
import { keyDatesOf, offersOf } from './values.ts';

/** No date moves unseen: each is shown old beside new, and can be declined. */
export function OfferedDates({ editor: { base, declined, setDeclined } }: { editor: Editor }): ReactNode {
  const values = useValues();
  const dates = keyDatesOf(values.contract_acceptance_date, values.closing_date);
  const offers = offersOf(base, values, declined);
  if (!dates || offers.length === 0) return null;
  return (
    <Panel title="Move these dates too?" aside="Untick any that should stay as they are" flush>
      <ul className={classes.offers}>
        {offers.map(({ step, dueDate }) => {
          const moves = !declined.includes(step.step_id);
          return (
            <li key={step.step_id} data-moves={moves}>
              <Checkbox
                label={`${step.step}. ${step.title}`}
                checked={moves}
                onChange={() =>
                  setDeclined(
                    moves ? [...declined, step.step_id] : declined.filter((id) => id !== step.step_id),
                  )
                }
              />
              <div>
                <p className={classes.move}>
                  <Day date={step.due_date} />
                  <IconArrowRight size={14} aria-hidden />
                  <VisuallyHidden> to </VisuallyHidden>
                  <Day date={dueDate} />
                </p>
                <DateWarning date={moves ? dueDate : step.due_date} dates={dates} />
              </div>
            </li>
          );
        })}
      </ul>
    </Panel>
  );
}
