import { z } from 'zod';

const INVALID = 'Please enter valid phone';
const US_NUMBER = /^(?:\+?1[ .-]?)?\(?(\d{3})\)?[ .-]{0,3}(\d{3})[ .-]{0,3}(\d{4})$/;
const EXTENSION = /,? ?(?:x|ext\.?|#) ?(\d{1,6})$/i;
const FOREIGN_NUMBER = /^\+[2-9](?:[ ().-]{0,2}\d){6,14}$/;

function usDigits(text: string): string | undefined {
  return US_NUMBER.exec(text)?.slice(1).join('');
}

const phoneText = z.string({ error: INVALID }).trim().max(40, { error: INVALID, abort: true });

/** A user's own mobile number, as `+1` and ten digits. */
export const mobilePhone = phoneText
  .refine((text) => usDigits(text) !== undefined, { error: INVALID, abort: true })
  .overwrite((text) => `+1${usDigits(text)}`);

/** A party's number, kept as typed: offices have extensions, and some buyers live abroad. */
export const contactPhone = phoneText.refine(
  (text) => usDigits(text.replace(EXTENSION, '')) !== undefined || FOREIGN_NUMBER.test(text),
  INVALID,
);

/** `(602) 555 0100`, with its extension. A foreign number stays as it is. */
export function formatPhone(text: string): string {
  const digits = usDigits(text.replace(EXTENSION, ''));
  if (!digits) return text;
  const extension = EXTENSION.exec(text)?.[1];
  return `(${digits.slice(0, 3)}) ${digits.slice(3, 6)} ${digits.slice(6)}${extension ? ` x${extension}` : ''}`;
}

/** The `tel:` address that calls the number. */
export function phoneLink(text: string): string {
  const digits = usDigits(text.replace(EXTENSION, ''));
  const extension = EXTENSION.exec(text)?.[1];
  if (!digits) return `tel:+${text.replace(/\D/g, '')}`;
  return `tel:+1${digits}${extension ? `;ext=${extension}` : ''}`;
}
