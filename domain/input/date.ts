import { z } from 'zod';
import { EARLIEST_DATE, isCalendarDate, LATEST_DATE } from '../calendar/dates.ts';

export function calendarDate(label: string, required = `${label} is required`): z.ZodString {
  const invalid = `${label} must be a real date, written yyyy-mm-dd`;
  return z
    .string({ error: (issue) => (issue.input == null ? required : invalid) })
    .trim()
    .min(1, required)
    .refine(isCalendarDate, invalid)
    .refine((date) => date >= EARLIEST_DATE && date <= LATEST_DATE, `${label} must be between 1990 and 2100`)
    .meta({ format: 'date' });
}

/** An ISO 8601 instant at any offset, brought to the form in which instants are stored. */
export function instant(label: string): z.ZodType<string, string> {
  const error = `${label} must be an instant, such as 2027-03-05T17:00:00Z`;
  return z.iso
    .datetime({ offset: true, error })
    .transform((text) => new Date(text).toISOString())
    .refine((text) => /^\d{4}-/.test(text) && !text.startsWith('0000'), error);
}
