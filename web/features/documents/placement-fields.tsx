import type { ReactNode } from 'react';
import { formatDate } from '#domain/calendar/format.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import { AudienceField, type Sharing } from '#web/shared/contract/audience-field.tsx';
import { useChecklistQuery } from '#web/shared/contract/checklist-api.ts';
import { Choice, type Option } from '#web/shared/ui/choice.tsx';

export type Place = Pick<DocumentRecord, 'step_id' | 'amendment_id' | 'item_id'>;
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

/** The checklist's items that a document can be filed as. A step's own item goes with the step. */
export function useItemOptions({ contract_id, filing, rights }: ContractRecord): Option<string>[] {
  const { currentData } = useChecklistQuery({ contract_id }, { skip: !filing || !rights.includes('edit') });
  return (currentData?.Items ?? [])
    .filter(({ source, step_id }) => source !== 'step' || !step_id)
    .map(({ item_id, name }) => ({ value: item_id, label: name }));
}

interface PlacementFieldsProps {
  contract: ContractRecord;
  sharing: Sharing;
  value: Placement;
  disabled?: boolean;
  onChange(value: Placement): void;
}

export function PlacementFields({
  contract,
  sharing,
  value,
  disabled = false,
  onChange,
}: PlacementFieldsProps): ReactNode {
  const places = placesOf(contract);
  const items = useItemOptions(contract);
  const keyOf = ({ step_id, amendment_id }: Place): string => `${step_id ?? ''}/${amendment_id ?? ''}`;
  function moveTo(key: string): void {
    const { step_id, amendment_id } = places.find((place) => keyOf(place) === key) ?? ON_THE_CONTRACT;
    onChange({ ...value, step_id, amendment_id });
  }
  return (
    <>
      {items.length > 0 && (
        <Choice
          label="Checklist item"
          data={[{ value: '', label: 'None' }, ...items]}
          value={value.item_id ?? ''}
          disabled={disabled}
          onChange={(item_id) => onChange({ ...value, item_id: item_id || null })}
        />
      )}
      <Choice
        label="Belongs to"
        data={places.map((place) => ({ value: keyOf(place), label: place.label }))}
        value={keyOf(value)}
        disabled={disabled}
        onChange={moveTo}
      />
      <AudienceField
        sharing={sharing}
        value={value.audience}
        disabled={disabled}
        onChange={(audience) => onChange({ ...value, audience })}
      />
    </>
  );
}
