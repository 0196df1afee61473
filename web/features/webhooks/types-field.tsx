import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { ENTRY_TYPES, type EntryType, type SaleType } from '#domain/history/entry-types.ts';
import { Choice, optionsOf } from '#web/shared/ui/choice.tsx';
import classes from './webhooks.module.css';

const MILESTONES: Partial<Record<EntryType | SaleType, string>> = {
  ContractCreated: 'A contract was added',
  StepStatusUpdated: 'A step was done or reopened',
  StepRescheduled: 'A date moved',
  ContractAmended: 'It was amended',
  SaleClosed: 'The sale closed',
  SaleReopened: 'Its closing was undone',
  ContractClosed: 'Every step is done',
  ContractArchived: 'It was deleted',
  ContractCancelled: 'It fell through',
  ContractReinstated: 'It is on again',
};

export const USUAL_TYPES = Object.keys(MILESTONES);

const OTHER_TYPES = ENTRY_TYPES.filter((type) => !MILESTONES[type]).sort();

interface TypesFieldProps {
  /** Null for every change. */
  value: string[] | null;
  onChange(value: string[] | null): void;
}

export function TypesField({ value, onChange }: TypesFieldProps): ReactNode {
  const others = value?.filter((type) => !USUAL_TYPES.includes(type)).length;
  return (
    <>
      <Choice
        label="Send"
        description={!value && "That includes your team's notes and the words of its messages."}
        data={optionsOf({ chosen: 'The changes that I choose', all: 'Every change' })}
        value={value ? 'chosen' : 'all'}
        onChange={(choice) => onChange(choice === 'all' ? null : USUAL_TYPES)}
      />
      {value && (
        <Checkbox.Group label="Types of change" value={value} onChange={onChange}>
          <div className={classes.types}>
            {Object.entries(MILESTONES).map(([type, words]) => (
              <Checkbox key={type} value={type} label={words} description={type} />
            ))}
          </div>
          <details className={classes.more}>
            <summary>All other types{others ? ` (${others} chosen)` : ''}</summary>
            <div className={classes.types}>
              {OTHER_TYPES.map((type) => (
                <Checkbox key={type} value={type} label={type} />
              ))}
            </div>
          </details>
        </Checkbox.Group>
      )}
    </>
  );
}
