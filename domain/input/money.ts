import { z } from 'zod';
import { formatDollars, toCents } from '../money.ts';

const MAX_DOLLARS = 10_000_000_000;
const AMOUNT = /^(-?)\$? ?((?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d*)?|\.\d+) ?([km]?)$/i;
const EXPONENTS: Record<string, number> = { k: 3, m: 6 };

/** Reads `450000`, `$450,000.00` and `450k`. */
export function parseDollars(text: string): number | undefined {
  const [, sign, digits, scale] = AMOUNT.exec(text.trim()) ?? [];
  if (digits === undefined) return undefined;
  // Scaling by exponent is exact; 1.005 * 1000 is not.
  return Number(`${sign}${digits.replaceAll(',', '')}e${EXPONENTS[scale?.toLowerCase() ?? ''] ?? 0}`);
}

export function dollars(label: string): z.ZodType<number, number | string> {
  return z.preprocess(
    (value: number | string) => (typeof value === 'string' ? (parseDollars(value) ?? value) : value),
    z
      .number({ error: `${label} must be an amount in dollars, such as 450000` })
      .min(0, `${label} cannot be negative`)
      .max(MAX_DOLLARS, `${label} can be at most ${formatDollars(MAX_DOLLARS)}`)
      .refine(
        (amount) => Math.abs(amount * 100 - toCents(amount)) < 0.001,
        `${label} must be in whole cents`,
      ),
  );
}
