import { Radio } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LibraryScope } from '#domain/messages/templates/library.ts';
import { capitalized, type Shelf } from './shelf.ts';
import classes from './templates.module.css';

interface OwnerFieldProps {
  shelf: Shelf;
  scopes: readonly LibraryScope[];
  value: LibraryScope;
  onChange(scope: LibraryScope): void;
}

export function OwnerField({
  shelf: { team, brokerage },
  scopes,
  value,
  onChange,
}: OwnerFieldProps): ReactNode {
  const choices = {
    person: { label: 'Only me', description: 'In what you write, and in the drafts of plans that you own.' },
    team: {
      label: capitalized(team ?? ''),
      description: 'The agent and their coordinators can use and change it.',
    },
    brokerage: {
      label: brokerage?.name,
      description: 'Every member and their coordinators can use it. Brokers change it.',
    },
  };
  return (
    <Radio.Group label="Save it for" value={value}>
      <div className={classes.owners}>
        {scopes.map((scope) => (
          <Radio key={scope} value={scope} {...choices[scope]} onChange={() => onChange(scope)} />
        ))}
      </div>
    </Radio.Group>
  );
}
