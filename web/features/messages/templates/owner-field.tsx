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
  shelf: { team, brokerage, agentEmail },
  scopes,
  value,
  onChange,
}: OwnerFieldProps): ReactNode {
  const choices = {
    person: {
      label: 'Only me',
      description: 'If a plan of your own has it, those who work on its contracts see the drafts.',
    },
    team: {
      label: capitalized(team ?? ''),
      description: `${agentEmail} and their coordinators can use and change it.`,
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
