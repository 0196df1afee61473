import { Combobox, useCombobox } from '@mantine/core';
import { IconBraces } from '@tabler/icons-react';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from 'react';
import { FIELD_GROUPS, MERGE_FIELDS, type MergeField, stepField } from '#domain/messages/merge/fields.ts';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import classes from './text-fields.module.css';

/** A step whose date a text can name. */
export interface NamedStep {
  step_id: string;
  title: string;
}

interface FieldPickerProps {
  steps: readonly NamedStep[];
  onPick(field: MergeField): void;
}

const matches = (search: string, { label, name }: MergeField): boolean =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => `${label} ${name}`.toLowerCase().includes(word));

export function FieldPicker({ steps, onPick }: FieldPickerProps): ReactNode {
  const listId = useId();
  const [search, setSearch] = useState('');
  const combobox = useCombobox({
    onDropdownOpen: () => combobox.focusSearchInput(),
    onDropdownClose: () => setSearch(''),
  });
  const { selectFirstOption, resetSelectedOption } = combobox;
  useEffect(
    () => void (search ? selectFirstOption() : resetSelectedOption()),
    [search, selectFirstOption, resetSelectedOption],
  );

  const groups = FIELD_GROUPS.map((label) => ({
    label,
    fields: MERGE_FIELDS.filter(({ group }) => group === label),
  }))
    .flatMap((group): { label: string; fields: MergeField[] }[] =>
      group.label === 'Dates'
        ? [
            group,
            { label: "A step's date", fields: steps.map(({ step_id, title }) => stepField(step_id, title)) },
          ]
        : [group],
    )
    .map(({ label, fields }) => ({ label, fields: fields.filter((field) => matches(search, field)) }))
    .filter(({ fields }) => fields.length > 0);

  /** Escape would also close the dialog around the list, which is gone before the key bubbles. */
  function keepEscape(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !combobox.dropdownOpened) return;
    event.preventDefault();
    combobox.focusTarget();
  }

  return (
    <div onKeyDownCapture={keepEscape}>
      <Combobox
        store={combobox}
        withinPortal={false}
        keepMounted={false}
        position="bottom-end"
        floatingStrategy="fixed"
        width="min(24rem, calc(100vw - 2rem))"
        onOptionSubmit={(name) => {
          const field = groups.flatMap(({ fields }) => fields).find((each) => each.name === name);
          combobox.closeDropdown();
          if (field) onPick(field);
        }}
      >
        <Combobox.Target targetType="button" withKeyboardNavigation={false}>
          <QuietButton
            icon={IconBraces}
            aria-expanded={combobox.dropdownOpened}
            onClick={() => combobox.toggleDropdown()}
          >
            Insert a merge field
          </QuietButton>
        </Combobox.Target>
        <Combobox.Dropdown
          className={classes.picker}
          // Otherwise Enter would submit the form.
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        >
          <Combobox.Search
            role="combobox"
            aria-expanded
            aria-controls={listId}
            aria-label="Find a merge field"
            placeholder="Find a merge field"
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
            onBlur={() => combobox.closeDropdown()}
          />
          <Combobox.Options id={listId} aria-label="Merge fields" className={classes.options} tabIndex={-1}>
            {groups.map(({ label, fields }) => (
              <Combobox.Group key={label} label={label}>
                {fields.map(({ name, label }) => (
                  <Combobox.Option key={name} value={name} className={classes.option}>
                    {label} <code>{name}</code>
                  </Combobox.Option>
                ))}
              </Combobox.Group>
            ))}
          </Combobox.Options>
          {groups.length === 0 && <Combobox.Empty role="status">No merge field matches</Combobox.Empty>}
        </Combobox.Dropdown>
      </Combobox>
    </div>
  );
}
