import { Radio } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Reader } from '#command-api/documents/schemas.ts';
import { formatDate } from '#domain/calendar/format.ts';
import type { DocumentRecord } from '#domain/contract/documents/record.ts';
import type { ContractRecord } from '#domain/contract/record.ts';
import { AUDIENCES, type Audience } from '#domain/plans/plan.ts';
import { Choice } from '#web/ui/choice.tsx';
import { AUDIENCE_LABELS } from '../plans/wording.ts';
import classes from './documents.module.css';

export type Place = Pick<DocumentRecord, 'step_id' | 'amendment_id'>;
export type Placement = Place & Pick<DocumentRecord, 'audience'>;

export const ON_THE_CONTRACT: Place = { step_id: null, amendment_id: null };

export function placesOf({ steps, amendments }: ContractRecord): (Place & { label: string })[] {
  return [
    { ...ON_THE_CONTRACT, label: 'The contract' },
    ...steps.map(({ step, step_id, title }) => ({
      ...ON_THE_CONTRACT,
      step_id,
      label: `Step ${step}: ${title}`,
    })),
    ...amendments.map(({ amendment_id, signed_on }) => ({
      ...ON_THE_CONTRACT,
      amendment_id,
      label: `Amendment signed ${formatDate(signed_on)}`,
    })),
  ];
}

export const isAt = (one: Place, other: Place): boolean =>
  one.step_id === other.step_id && one.amendment_id === other.amendment_id;

const named = (readers: readonly Reader[]): string =>
  readers.map(({ name, role }) => (name === role ? name : `${name} (${role})`)).join(', ');

export const namesIn = (audience: Audience, readers: readonly Reader[]): string =>
  named(readers.filter(({ audiences }) => audiences.includes(audience)));

/** Each audience holds the one before it, so it is told by whom it adds. */
function describe(audience: Audience, readers: readonly Reader[]): string {
  const narrower = AUDIENCES[AUDIENCES.indexOf(audience) - 1];
  if (!narrower) return namesIn(audience, readers);
  const added = namesIn(
    audience,
    readers.filter(({ audiences }) => !audiences.includes(narrower)),
  );
  return added ? `Those above, and ${added}` : 'Those above. There is nobody more yet.';
}

interface PlacementFieldsProps {
  contract: ContractRecord;
  readers: readonly Reader[];
  value: Placement;
  disabled?: boolean;
  onChange(value: Placement): void;
}

export function PlacementFields({
  contract,
  readers,
  value,
  disabled = false,
  onChange,
}: PlacementFieldsProps): ReactNode {
  const places = placesOf(contract);
  const keyOf = ({ step_id, amendment_id }: Place): string => `${step_id ?? ''}/${amendment_id ?? ''}`;
  function moveTo(key: string): void {
    const { step_id, amendment_id } = places.find((place) => keyOf(place) === key) ?? ON_THE_CONTRACT;
    onChange({ ...value, step_id, amendment_id });
  }
  return (
    <>
      <Choice
        label="Belongs to"
        data={places.map((place) => ({ value: keyOf(place), label: place.label }))}
        value={keyOf(value)}
        disabled={disabled}
        onChange={moveTo}
      />
      <fieldset className={classes.audiences} disabled={disabled}>
        <legend>Who will see it</legend>
        {AUDIENCES.map((audience) => (
          <Radio
            key={audience}
            name="audience"
            label={AUDIENCE_LABELS[audience]}
            description={describe(audience, readers)}
            checked={value.audience === audience}
            onChange={() => onChange({ ...value, audience })}
          />
        ))}
      </fieldset>
    </>
  );
}
