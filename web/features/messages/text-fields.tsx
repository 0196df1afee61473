import { Textarea, TextInput } from '@mantine/core';
import { type ReactNode, useRef } from 'react';
import type { MergeField } from '#domain/messages/merge/fields.ts';
import type { Text } from '#domain/messages/merge/fill.ts';
import { FieldPicker, type NamedStep } from './field-picker.tsx';
import classes from './text-fields.module.css';

interface TextFieldsProps extends Text {
  onChange(text: Text): void;
  errors?: Partial<Record<keyof Text, ReactNode>> | undefined;
  /** The steps whose dates the picker offers. */
  steps?: readonly NamedStep[] | undefined;
}

/** A list or a link is a paragraph of its own when it is filled in, so it is written as one. */
function asParagraph(text: string, { value, selectionStart, selectionEnd }: HTMLTextAreaElement): string {
  const gap = (neighbour: string, breaks: RegExp): string =>
    neighbour === '' ? '' : '\n\n'.slice(neighbour.match(breaks)?.[0].length);
  return gap(value.slice(0, selectionStart), /\n{1,2}$/) + text + gap(value.slice(selectionEnd), /^\n{1,2}/);
}

/** The subject and the body of a message or a template, with the picker of merge fields. */
export function TextFields({ subject, body, onChange, errors = {}, steps = [] }: TextFieldsProps): ReactNode {
  const subjectInput = useRef<HTMLInputElement>(null);
  const bodyInput = useRef<HTMLTextAreaElement>(null);
  const focused = useRef<keyof Text>(undefined);

  function insert({ name, isBlock }: MergeField): void {
    const place = isBlock ? 'body' : (focused.current ?? 'body');
    const input = (place === 'body' ? bodyInput : subjectInput).current;
    if (!input) return;
    if (!focused.current) input.setSelectionRange(input.value.length, input.value.length);
    input.focus();
    const text = isBlock && bodyInput.current ? asParagraph(`{{${name}}}`, bodyInput.current) : `{{${name}}}`;
    // Although deprecated, this is the only way to insert text that the browser's undo can take back.
    if (document.execCommand?.('insertText', false, text)) return;
    input.setRangeText(text, input.selectionStart ?? 0, input.selectionEnd ?? 0, 'end');
    onChange({ subject, body, [place]: input.value });
  }

  return (
    <div className={classes.fields}>
      <TextInput
        ref={subjectInput}
        label="Subject"
        autoComplete="off"
        error={errors.subject}
        value={subject}
        onFocus={() => {
          focused.current = 'subject';
        }}
        onChange={(event) => onChange({ subject: event.currentTarget.value, body })}
      />
      <div className={classes.body}>
        <div className={classes.insert}>
          <FieldPicker steps={steps} onPick={insert} />
        </div>
        <Textarea
          ref={bodyInput}
          label="Message"
          classNames={{ input: classes.text }}
          error={errors.body}
          value={body}
          onFocus={() => {
            focused.current = 'body';
          }}
          onChange={(event) => onChange({ subject, body: event.currentTarget.value })}
        />
      </div>
    </div>
  );
}
