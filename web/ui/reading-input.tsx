import { TextInput, type TextInputProps } from '@mantine/core';
import { useMergedRef } from '@mantine/hooks';
import {
  type ChangeEvent,
  type FocusEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useRef,
  useState,
} from 'react';
import type { Reading } from '#domain/input/read/reading.ts';

export type InputProps = TextInputProps & { ref?: Ref<HTMLInputElement> };

/** As if it had been typed, so that every kind of form hears of it. React ignores a plain assignment. */
function enter(input: HTMLInputElement, text: string): void {
  Reflect.set(HTMLInputElement.prototype, 'value', text, input);
  input.dispatchEvent(new Event('input', { bubbles: true }));
}

export const isAllReplaced = ({ value, selectionStart, selectionEnd }: HTMLInputElement): boolean =>
  value === '' || (selectionStart === 0 && selectionEnd === value.length);

/** An input that tidies what is pasted or typed into it with `read`, and says why when a paste cannot be read. */
export function ReadingInput({
  read,
  ref,
  error,
  onChange,
  onBlur,
  ...props
}: InputProps & { read(text: string): Reading<string> }): ReactNode {
  const own = useRef<HTMLInputElement>(null);
  const isEdited = useRef(false);
  const [reason, setReason] = useState<string>();

  function paste(event: ClipboardEvent): void {
    const input = own.current;
    const text = event.clipboardData?.getData('text/plain');
    if (!input || input !== document.activeElement || input.readOnly || !text?.trim()) return;
    const reading = read(text);
    const isDate = input.type === 'date';
    // An email input does not tell where its caret is. A whole address replaces what it holds.
    const isWhole = isDate || isAllReplaced(input) || (input.type === 'email' && reading.ok);
    if (!isWhole) return;
    event.preventDefault();
    // What cannot be read is left in the field to be corrected, where the field can hold it.
    if (reading.ok) enter(input, reading.value ?? '');
    else if (!isDate) enter(input, text.trim().replace(/\s+/g, ' '));
    setReason(reading.ok ? undefined : reading.reason);
  }

  // A date input has no caret, so the browser sends its paste to the page.
  useEffect(() => {
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  });

  function change(event: ChangeEvent<HTMLInputElement>): void {
    isEdited.current = true;
    setReason(undefined);
    onChange?.(event);
  }

  // A phone's keyboard and a drop insert text without a paste.
  function leave(event: FocusEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    const reading = isEdited.current && input.type !== 'date' ? read(input.value) : undefined;
    if (reading?.ok && (reading.value ?? '') !== input.value) enter(input, reading.value ?? '');
    isEdited.current = false;
    onBlur?.(event);
  }

  return (
    <TextInput
      {...props}
      ref={useMergedRef(own, ref)}
      error={reason ?? error}
      errorProps={reason ? { role: 'alert' } : undefined}
      onChange={change}
      onBlur={leave}
    />
  );
}
