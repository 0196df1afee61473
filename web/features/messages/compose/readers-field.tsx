import { Checkbox } from '@mantine/core';
import { IconMailOff } from '@tabler/icons-react';
import { type ReactNode, useId, useState } from 'react';
import { labelOf } from '#domain/contracts/party.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { THE_AGENT } from '#domain/messages/input.ts';
import { isTheirClient } from '#domain/messages/templates/template.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import type { PreviewReader } from '../preview/problems.ts';
import classes from './compose.module.css';
import { FieldProblems } from './field-problems.tsx';

const FEW = 4;

interface Person {
  id: string;
  name: string;
  role: string;
  email: string | null;
  hasOwnAgent?: boolean;
}

const peopleOn = (contract: ContractRecord): Person[] => [
  ...contract.people.map((person) => ({
    id: person.person_id,
    name: person.name ?? person.email ?? 'No name yet',
    role: labelOf(person),
    email: person.email,
    hasOwnAgent: isTheirClient(contract, person.role),
  })),
  {
    id: THE_AGENT,
    name: contract.agent_name ?? contract.agent_email,
    role: 'Agent',
    email: contract.agent_email,
  },
];

interface ReadersFieldProps {
  contract: ContractRecord;
  roster: readonly PreviewReader[];
  value: readonly string[];
  error: string | undefined;
  onChange(personIds: string[]): void;
}

export function ReadersField({ contract, roster, value, error, onChange }: ReadersFieldProps): ReactNode {
  const prefix = useId();
  const people = peopleOn(contract);
  const [atFirst] = useState(people);
  // A long list would push the text out of sight, so readers who came with the message are shown alone.
  const [isOpened, setOpened] = useState(false);
  const canFold = people.length > FEW && value.length > 0;
  const shown = people.filter(({ id }) => isOpened || !canFold || value.includes(id));
  // Someone who is removed meanwhile stays ticked, so that the writer decides what to do about it.
  const removed = value
    .filter((id) => !people.some((person) => person.id === id))
    .map((id) => ({
      id,
      name: atFirst.find((each) => each.id === id)?.name ?? 'Someone',
      role: 'Removed',
      email: null,
    }));
  const entryOf = (id: string): PreviewReader | undefined => roster.find(({ person_id }) => person_id === id);
  const noAccess = (id: string): string | undefined =>
    entryOf(id)?.problems.find(({ field }) => field === 'person_ids')?.message;
  const whyNot = (id: string): string | undefined => noAccess(id) ?? entryOf(id)?.no_mail ?? undefined;
  const problems = removed.map(({ name }) => `${name} is no longer on the contract. Untick them to go on`);
  const theirs = people.filter(({ id, hasOwnAgent }) => hasOwnAgent && value.includes(id));
  const isSaidAlready = people.some(({ id }) => whyNot(id) === error) || problems.length > 0;

  return (
    <fieldset className={classes.group}>
      <legend>To</legend>
      <div className={classes.chips}>
        {[...shown, ...removed].map(({ id, name, role, email }) => (
          <Checkbox
            key={id}
            className={classes.chip}
            size="xs"
            label={
              <span title={email ?? undefined}>
                {name}{' '}
                <small>
                  {role}
                  {whyNot(id) && <IconMailOff className={classes.unmailable} size={14} aria-hidden />}
                </small>
              </span>
            }
            aria-describedby={whyNot(id) && `${prefix}${id}`}
            checked={value.includes(id)}
            disabled={noAccess(id) !== undefined && !value.includes(id)}
            onChange={({ currentTarget }) => {
              setOpened(true);
              onChange(currentTarget.checked ? [...value, id] : value.filter((each) => each !== id));
            }}
          />
        ))}
        {canFold && (
          <QuietButton aria-expanded={isOpened} onClick={() => setOpened(!isOpened)}>
            {isOpened ? 'Hide the others' : 'Add readers'}
          </QuietButton>
        )}
      </div>
      {shown.map(
        ({ id }) =>
          whyNot(id) && (
            <p
              key={id}
              id={`${prefix}${id}`}
              className={classes.hint}
              data-wrong={value.includes(id) && !!noAccess(id)}
            >
              <IconMailOff size={14} aria-hidden /> {whyNot(id)}.
            </p>
          ),
      )}
      {theirs.length > 0 && (
        <p className={classes.hint}>
          On the other side of the deal: {theirs.map(({ name }) => name).join(', ')}. It is usual to write to
          their agent.
        </p>
      )}
      <FieldProblems problems={error && !isSaidAlready ? [error] : problems} />
    </fieldset>
  );
}
