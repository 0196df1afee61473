import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode, Ref } from 'react';
import { EARLIEST_DATE, LATEST_DATE } from '#domain/calendar/dates.ts';

/** The browser's own picker. Its value is `yyyy-mm-dd` text, which no time zone can shift. */
export function DateInput(props: Omit<TextInputProps, 'type'> & { ref?: Ref<HTMLInputElement> }): ReactNode {
  return <TextInput type="date" min={EARLIEST_DATE} max={LATEST_DATE} {...props} />;
}
