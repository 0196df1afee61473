import { z } from 'zod';
import { isContactPhone, parseUsPhone } from '../phone.ts';

const INVALID = 'Please enter valid phone';

const phoneText = z.string({ error: INVALID }).trim().max(40, { error: INVALID, abort: true });

function isMobile(text: string): boolean {
  const number = parseUsPhone(text);
  return number !== undefined && number.extension === undefined;
}

/** A user's own mobile number, as `+1` and ten digits. */
export const mobilePhone = phoneText
  .refine(isMobile, { error: INVALID, abort: true })
  .overwrite((text) => `+1${parseUsPhone(text)?.digits}`);

/** A party's number, kept as typed: offices have extensions, and some buyers live abroad. */
export const contactPhone = phoneText.refine(isContactPhone, INVALID);
