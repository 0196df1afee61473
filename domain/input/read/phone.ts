import { formatPhone, isContactPhone } from '../../phone.ts';
import { type Reading, read, readTidied, tidy, unreadable } from './reading.ts';

const LABELS = 'tel|telephone|phone|ph|cell|mobile|office|work|home|direct|[cmopthwd]';
const LABEL = new RegExp(`^(?:${LABELS})\\b[.:]* ?| \\(?(?:${LABELS})\\)?$`, 'gi');
const EXTENSION = /[ ,;(]*(?:x|ext|extension|#)[.:= ]*(\d{1,6})\)?$/i;

/** A number that the product already accepts stays as written. Any other becomes `(602) 555 0100 x12`. */
export function readPhone(text: string): Reading<string> {
  return readTidied(text, (written) => {
    const phone = written.replace(LABEL, '');
    if (isContactPhone(phone)) return read(phone);
    const extension = EXTENSION.exec(phone)?.[1];
    // A workbook can hold the number as 6025550100.0.
    const number = phone.replace(EXTENSION, '').replace(/^(\d{10,11})\.0+$/, '$1');
    const digits = number.replace(/\D/g, '').replace(/^(?:00)?1(?=\d{10}$)/, '');
    const isForeign = /^\(?\+ ?[2-9]/.test(number);
    if (/\p{L}/u.test(number)) return unreadable(written, 'is not a phone number, such as (602) 555 0100');
    if (isForeign && !extension && isContactPhone(`+${digits}`)) return read(`+${digits}`);
    if (digits.length === 7) return unreadable(written, 'has no area code');
    if (digits.length >= 20) return unreadable(written, 'holds more than one number. Keep one');
    if (isForeign || digits.length !== 10)
      return unreadable(written, 'is not a phone number, such as (602) 555 0100');
    return read(formatPhone(extension ? `${digits} x${extension}` : digits));
  });
}

const US_NUMBER =
  /(?<![\d+])(?:\+?1[ .-]?)?\(?\d{3}\)?[ .-]*\d{3}[ .-]*\d{4}(?: ?(?:x|ext\.?) ?\d{1,6})?(?!\d)/gi;

/** The numbers in text such as `602-555-0100 (cell) / 480-555-0101`. None if it has any other digit. */
export function phonesIn(text: string): string[] {
  const tidied = tidy(text);
  if (tidied.length > 200 || /\d/.test(tidied.replace(US_NUMBER, ''))) return [];
  return tidied.match(US_NUMBER) ?? [];
}
