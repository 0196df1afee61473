import { Button, TextInput } from '@mantine/core';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { MAX_PLAN_MESSAGES, onSteps } from '#domain/plans/plan-message.ts';
import { newId } from '#web/shared/api/idempotency.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Choice, type Option, optionsOf } from '#web/shared/ui/choice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import plans from '../plans.module.css';
import { RowButton } from '../row-button.tsx';
import type { FieldErrors } from '../step-editor/field-errors.ts';
import { type StepDraft, titleOf } from '../step-editor/step-draft.ts';
import { type MessageDraft, nameOfTemplate, type OfferedTemplate } from './message-draft.ts';
import classes from './message-editor.module.css';

const MOMENTS = optionsOf({ completed: 'on completing', before: 'days before' });

interface MessageEditorProps {
  messages: MessageDraft[];
  steps: readonly StepDraft[];
  /** Those that the plan's owner has, the one in force first. */
  templates: readonly OfferedTemplate[];
  fieldErrors: FieldErrors;
  onChange(messages: MessageDraft[]): void;
}

/** The templates that become drafts on each contract of a plan. One whose step was removed is hidden, and not saved. */
export function MessageEditor({
  messages,
  steps,
  templates,
  fieldErrors,
  onChange,
}: MessageEditorProps): ReactNode {
  const [addedId, setAddedId] = useState<string>();
  const shown = onSteps(messages, steps);
  const stepOptions = steps.map((step, index) => ({
    value: step.id,
    label: `${index + 1}. ${titleOf(step)}`,
  }));
  // A template that is for nobody would bring no draft.
  const offered = templates
    .filter(
      (each) =>
        each.to.length > 0 && templates.find(({ template_id }) => template_id === each.template_id) === each,
    )
    .map(({ template_id, name }) => ({ value: template_id, label: name }));

  const optionsWith = (value: string): Option<string>[] =>
    offered.some((each) => each.value === value)
      ? offered
      : [{ value, label: value ? nameOfTemplate(templates, value) : 'Choose a template' }, ...offered];

  function add(): void {
    const step = steps.find(({ role }) => role === 'closing')?.id ?? steps[0]?.id ?? '';
    const message: MessageDraft = { id: newId(), template: '', step, when: 'before', days: '1' };
    onChange([...messages, message]);
    setAddedId(message.id);
  }

  function row(message: MessageDraft, index: number): ReactNode {
    const of = `message ${index + 1}`;
    const errorOf = (field: string): string | undefined => fieldErrors[`messages.${index}.${field}`];
    const type = (changes: Partial<MessageDraft>): void =>
      onChange(messages.map((other) => (other === message ? { ...message, ...changes } : other)));
    return (
      <li key={message.id} className={classes.message}>
        <Choice
          className={classes.template}
          aria-label={`Template of ${of}`}
          autoFocus={message.id === addedId}
          error={errorOf('template')}
          data={optionsWith(message.template)}
          value={message.template}
          onChange={(template) => type({ template })}
        />
        <div className={classes.moment}>
          {message.when === 'before' && (
            <TextInput
              aria-label={`Days of ${of}`}
              inputMode="numeric"
              error={errorOf('days')}
              value={message.days}
              onChange={(event) => type({ days: event.currentTarget.value })}
            />
          )}
          <Choice
            aria-label={`Moment of ${of}`}
            data={MOMENTS}
            value={message.when}
            onChange={(when) => type({ when })}
          />
        </div>
        <Choice
          aria-label={`Step of ${of}`}
          data={stepOptions}
          value={message.step}
          onChange={(step) => type({ step })}
        />
        <RowButton
          icon={IconTrash}
          action="Remove"
          of={of}
          onClick={() => onChange(messages.filter((other) => other !== message))}
        />
      </li>
    );
  }

  return (
    <Panel title="Messages" aside={shown.length > 0 && count(shown.length, 'message')} flush>
      {shown.length > 0 && <ol className={plans.steps}>{shown.map(row)}</ol>}
      <div className={plans.strip}>
        <p className={plans.basis}>
          Each becomes a draft on Today, when its step is completed or some days before it is due. Nothing
          goes unseen unless your team turns that on under Templates.
        </p>
        <Button
          className="no-print"
          variant="default"
          leftSection={<IconPlus size={16} aria-hidden />}
          disabled={shown.length >= MAX_PLAN_MESSAGES}
          onClick={add}
        >
          Add a message
        </Button>
      </div>
    </Panel>
  );
}
