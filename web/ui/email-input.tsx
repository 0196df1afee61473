import type { ReactNode } from 'react';
import { readEmail } from '#domain/input/read/email.ts';
import { type InputProps, ReadingInput } from './reading-input.tsx';

export function EmailInput(props: Omit<InputProps, 'type'>): ReactNode {
  return <ReadingInput type="email" autoComplete="off" read={readEmail} {...props} />;
}
