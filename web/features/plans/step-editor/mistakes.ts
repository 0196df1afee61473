import type { z } from 'zod';
import type { Refused } from '#domain/decision.ts';
import { WHOLE_DAYS } from '../../calculator/typed-count.ts';

/** A sentence for each field at fault, by the API's path to it, such as `steps.3.title`. */
export type Mistakes = Record<string, string>;

export function mistakesIn(error: z.ZodError | undefined): Mistakes {
  // Reversed, so that a field's first mistake is the one that stays.
  const issues = [...(error?.issues ?? [])].reverse();
  return Object.fromEntries(
    issues.map(({ path, message }) => [path.join('.'), path.at(-1) === 'days' ? WHOLE_DAYS : message]),
  );
}

export const mistakesOf = ({ refusal }: Refused): Mistakes => refusal.fields ?? { steps: refusal.message };

/** Whether a field decides dates, so that none can be counted while it is wrong. */
export const isAboutDates = (path: string): boolean => /^steps(?:$|\.\d+\.(?:timing|due_))/.test(path);

/** Those that are worth saying while someone is still typing. */
export const whileTyping = (mistakes: Mistakes): Mistakes =>
  Object.fromEntries(Object.entries(mistakes).filter(([path]) => isAboutDates(path)));
