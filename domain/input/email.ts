import { z } from 'zod';
import { isEmail } from './read/email.ts';

const INVALID = 'Please enter valid email';

/** An address in lower case, which is how addresses are stored and compared everywhere. */
export function email(messages: { required?: string; invalid?: string } = {}): z.ZodString {
  const { invalid = INVALID, required = invalid } = messages;
  return z
    .string({ error: (issue) => (issue.input == null ? required : invalid) })
    .trim()
    .toLowerCase()
    .min(1, { error: required, abort: true })
    .refine(isEmail, invalid);
}
