import { NOTHING, type Reading, read, readTidied, unreadable } from './reading.ts';

const CURRENCY = /\bus ?\$|usd|\$|dollars?/gi;
const AMOUNT = /^([\d.,' ]*\d[.]?) ?(k|thousand|mm?|mil|million)?$/i;

const PLAIN = /^(?:\d+\.?\d*|\.\d+)$/;
const GROUPED = /^[1-9]\d{0,2}([,' ])\d{3}(?:\1\d{3})*(?:\.\d*)?$/;
// European formats, where they are unambiguous: 1.250.000 and 450.000,00.
const DECIMAL_COMMA = /^[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:[. ]\d{3})+,\d{2}|\d+,\d{2})$/;
const POINT_OR_THOUSANDS = /^[1-9]\d{0,2}\.\d{3}$/;

function plainDigits(digits: string): string | null {
  if (PLAIN.test(digits)) return digits;
  if (GROUPED.test(digits)) return digits.replace(/[,' ]/g, '');
  const isEuropean = DECIMAL_COMMA.test(digits) && !/^\d{1,3},/.test(digits);
  return isEuropean ? digits.replace(/[. ]/g, '').replace(',', '.') : null;
}

/** Dollars, from `450000`, `$450,000.00`, `USD 450 000`, `450k` or `1.25M`. */
export function readPrice(text: string): Reading<number> {
  return readTidied(text, (price) => {
    const bare = price.replace(CURRENCY, '').trim();
    // A spreadsheet's accounting format shows zero as `$ -`, and a negative amount in brackets.
    if (bare === '-') return NOTHING;
    if (/^[-(] ?[\d.]/.test(bare)) return unreadable(price, 'is negative');
    if (/^[\d.]+e[+-]?\d+$/i.test(bare))
      return unreadable(price, 'was shortened by a spreadsheet and may have lost digits. Write it in full');

    const [, written = '', scale] = AMOUNT.exec(bare) ?? [];
    const digits = plainDigits(written);
    const exponent = scale === undefined ? 0 : /^m/i.test(scale) ? 6 : 3;
    if (digits === null || (exponent === 6 && digits !== written))
      return unreadable(price, 'is not an amount in dollars, such as 450,000 or 450k');
    if (exponent === 0 && POINT_OR_THOUSANDS.test(written))
      return unreadable(
        price,
        `could mean $${written.replace('.', ',')} or $${Number(written)}. Write one of those`,
      );

    // Scaling by exponent is exact; 1.005 * 1000 is not. A workbook's own numbers can be off in their last digit.
    const cents = Number(`${digits}e${exponent + 2}`);
    if (Math.abs(cents - Math.round(cents)) > 0.001) return unreadable(price, 'is not in whole cents');
    return read(Math.round(cents) / 100);
  });
}
