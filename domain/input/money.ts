import { z } from 'zod';
import { formatDollars, toCents } from '../money.ts';
import { readPrice } from './read/price.ts';

const MAX_DOLLARS = 10_000_000_000;

/** A number, or text as `readPrice` takes it. */
export function dollars(label: string): z.ZodType<number, number | string> {
  const negative = `${label} cannot be negative`;

  function fromText(value: number | string, context: z.RefinementCtx): number | string {
    if (typeof value !== 'string' || !/\d/.test(value)) return value;
    const reading = readPrice(value);
    if (reading.ok) return reading.value ?? value;
    context.addIssue(/^[\s$]*-/.test(value) ? negative : `${label} ${reading.reason}`);
    return 0;
  }

  return z.preprocess(
    fromText,
    z
      .number({ error: `${label} must be an amount in dollars, such as 450000` })
      .min(0, negative)
      .max(MAX_DOLLARS, `${label} can be at most ${formatDollars(MAX_DOLLARS)}`)
      .refine(
        (amount) => Math.abs(amount * 100 - toCents(amount)) < 0.001,
        `${label} must be in whole cents`,
      ),
  );
}
