import { Checkbox, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type ChecklistRule, DUE_STEP_LABELS, type DueStep } from '#domain/contracts/checklist/rule.ts';
import { findState } from '#domain/places/states.ts';
import { FINANCING_LABELS } from '#domain/plans/plan.ts';
import { itemName } from '#domain/reviews/input.ts';
import { Choice, type Option, optionsOf } from '#web/shared/ui/choice.tsx';
import { FieldRow } from '#web/shared/ui/form.tsx';
import { FormDialog } from '#web/shared/ui/form-dialog.tsx';
import classes from './office.module.css';
import { SIDE_WORDS } from './rule-wording.ts';

interface AnyOfProps<Value extends string> {
  legend: string;
  options: Option<Value>[];
  value: Value[];
  onChange(value: Value[]): void;
}

function AnyOf<Value extends string>({ legend, options, value, onChange }: AnyOfProps<Value>): ReactNode {
  const toggled = (changed: Value): Value[] =>
    options.map((option) => option.value).filter((each) => value.includes(each) !== (each === changed));
  return (
    <fieldset className={classes.anyOf}>
      <legend>
        {legend} <small>Tick none for any</small>
      </legend>
      {options.map((option) => (
        <Checkbox
          key={option.value}
          label={option.label}
          checked={value.includes(option.value)}
          onChange={() => onChange(toggled(option.value))}
        />
      ))}
    </fieldset>
  );
}

const HOA = optionsOf({ either: 'With or without', true: 'With an HOA', false: 'With no HOA' });
const DUE: Option<DueStep | ''>[] = [{ value: '', label: 'No step' }, ...optionsOf(DUE_STEP_LABELS)];

interface RuleDialogProps {
  rule: ChecklistRule;
  onDone(rule: ChecklistRule): void;
  onClose(): void;
}

export function RuleDialog({ rule, onDone, onClose }: RuleDialogProps): ReactNode {
  const [draft, setDraft] = useState(rule);
  const [states, setStates] = useState(rule.states.join(', '));
  const [problem, setProblem] = useState<string>();
  const change = (changes: Partial<ChecklistRule>): void => setDraft({ ...draft, ...changes });

  function submit(): void {
    const name = itemName.safeParse(draft.name);
    const typed = states.split(/[,;]/).flatMap((text) => text.trim() || []);
    const unknown = typed.find((text) => !findState(text));
    if (!name.success) setProblem(name.error.issues[0]?.message);
    else if (unknown) setProblem(`“${unknown}” is not a US state. Put commas between states`);
    else
      onDone({
        ...draft,
        name: name.data,
        states: [...new Set(typed.flatMap((text) => findState(text)?.code ?? []))],
      });
  }

  return (
    <FormDialog
      title={rule.name ? 'Change a required document' : 'Add a required document'}
      button="Done"
      busy={false}
      problem={problem}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextInput
        label="Document name"
        value={draft.name}
        onChange={(event) => change({ name: event.currentTarget.value })}
      />
      <TextInput
        label="States"
        description="Such as AZ, NV. Leave it empty for any state."
        value={states}
        onChange={(event) => setStates(event.currentTarget.value)}
      />
      <AnyOf
        legend="Side"
        options={optionsOf(SIDE_WORDS)}
        value={draft.sides}
        onChange={(sides) => change({ sides })}
      />
      <AnyOf
        legend="Financing"
        options={optionsOf(FINANCING_LABELS)}
        value={draft.financings}
        onChange={(financings) => change({ financings })}
      />
      <FieldRow>
        <Choice
          label="HOA"
          data={HOA}
          value={`${draft.hoa ?? 'either'}`}
          onChange={(hoa) => change({ hoa: hoa === 'either' ? null : hoa === 'true' })}
        />
        <Choice
          label="Due with"
          data={DUE}
          value={draft.dueStep ?? ''}
          onChange={(step) => change({ dueStep: step || null })}
        />
      </FieldRow>
    </FormDialog>
  );
}
