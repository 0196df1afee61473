import { TextInput, type TextInputProps } from '@mantine/core';
import type { ChangeEvent, ReactNode, Ref } from 'react';
import { maskPhone } from './phone-mask.ts';

export function PhoneInput({
  onChange,
  ...props
}: TextInputProps & { ref?: Ref<HTMLInputElement> }): ReactNode {
  function mask(event: ChangeEvent<HTMLInputElement>): void {
    const input = event.currentTarget;
    // Rewriting the text sends the caret to the end, which would spoil a correction in the middle.
    if (input.selectionStart === input.value.length) input.value = maskPhone(input.value);
    onChange?.(event);
  }
  return <TextInput type="tel" placeholder="(###) ### ####" onChange={mask} {...props} />;
}
