import { z } from 'zod';

const INVALID = 'Please enter valid email';

// What a browser's e-mail field accepts, with a dot in the domain. No comma, space or bracket passes,
// so an address can never name a second recipient.
const ATOM = "[a-z0-9!#$%&'*+/=?^_`{|}~-]+";
const LABEL = '[a-z0-9](?:[a-z0-9-]*[a-z0-9])?';
const EMAIL = new RegExp(`^${ATOM}(?:\\.${ATOM})*@(?:${LABEL}\\.)+[a-z][a-z0-9-]*[a-z0-9]$`);

export function isEmail(text: string): boolean {
  return text.length <= 254 && EMAIL.test(text);
}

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
