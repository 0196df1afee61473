import { z } from 'zod';

/** Checks a list's length before its items, so that a huge list is refused at once. */
export function boundedList<Item extends z.ZodType>(
  item: Item,
  max: number,
  messages: { notAList: string; tooLong: string },
): z.ZodType<z.output<Item>[], unknown[]> {
  const counted = (value: unknown[], context: z.RefinementCtx): unknown[] => {
    if (!Array.isArray(value) || value.length <= max) return value;
    context.addIssue(messages.tooLong);
    return [];
  };
  return z.preprocess(counted, z.array(item, messages.notAList).max(max));
}
