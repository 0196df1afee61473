import { Checkbox, VisuallyHidden } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { RevisedSteps } from '#domain/contract/revise-steps/preview.ts';
import type { KeyDates } from '#domain/contract/schedule/key-dates.ts';
import { Day } from '#web/ui/day.tsx';
import { Panel } from '#web/ui/panel.tsx';
import classes from '../../contract-editing/editing.module.css';
import { DateWarning } from '../../contracts/marks.tsx';

interface FollowingDatesProps {
  preview: RevisedSteps;
  dates: KeyDates;
  declined: string[];
  onChange(declined: string[]): void;
}

/** The dates that would move only because another one does. Each can be declined. */
export function FollowingDates({
  preview: { offers, steps },
  dates,
  declined,
  onChange,
}: FollowingDatesProps): ReactNode {
  if (offers.length === 0) return null;
  return (
    <Panel title="Move these dates too?" aside="Untick any that should stay as they are" flush>
      <ul className={classes.offers}>
        {offers.map(({ stepId, before, after, declined: stays }) => (
          <li key={stepId} data-moves={!stays}>
            <Checkbox
              label={steps.find(({ id }) => id === stepId)?.title}
              checked={!stays}
              onChange={() =>
                onChange(stays ? declined.filter((id) => id !== stepId) : [...declined, stepId])
              }
            />
            <div>
              <p className={classes.move}>
                <Day date={before} />
                <IconArrowRight size={14} aria-hidden />
                <VisuallyHidden> to </VisuallyHidden>
                <Day date={after} />
              </p>
              <DateWarning date={stays ? before : after} dates={dates} />
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
