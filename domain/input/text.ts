import { z } from 'zod';

const MAX_LINE_LENGTH = 200;
export const MAX_NOTE_LENGTH = 5000;

const NUL_OR_LONE_SURROGATE = /[\0\p{Surrogate}]/u;
const LINE_BREAKS_AND_CONTROLS = /\s*[\p{Cc}\u2028\u2029][\s\p{Cc}]*/gu;

/** Whether Postgres and UTF-8 can hold the text exactly. */
export function isStorable(text: string): boolean {
  return !NUL_OR_LONE_SURROGATE.test(text);
}

function text(label: string, max: number): z.ZodString {
  return z
    .string({ error: (issue) => (issue.input == null ? `${label} is required` : `${label} must be text`) })
    .trim()
    .max(max, { error: `${label} can have at most ${max.toLocaleString('en-US')} characters`, abort: true })
    .refine(isStorable, { error: `${label} has a character that cannot be stored`, abort: true });
}

/** One line of text. A pasted tab or line break becomes a space. */
export function line(label: string, max = MAX_LINE_LENGTH): z.ZodString {
  return text(label, max).overwrite((value) => value.replace(LINE_BREAKS_AND_CONTROLS, ' ').trim());
}

export function requiredLine(label: string, max = MAX_LINE_LENGTH): z.ZodString {
  return line(label, max).min(1, `${label} is required`);
}

/** Several lines of text. */
export function note(label: string, max = MAX_NOTE_LENGTH): z.ZodString {
  return text(label, max).overwrite((value) => value.replace(/\r\n?/g, '\n'));
}

/** A field that can be cleared: by null, or by the blank text that an emptied form field sends. */
export function clearable<Output, Input>(
  schema: z.ZodType<Output, Input>,
): z.ZodType<Output | null, Input | string | null> {
  return z.preprocess(
    (value: Input | string | null) => (typeof value === 'string' && value.trim() === '' ? null : value),
    schema.nullable(),
  );
}
