import { z } from 'zod';
import type { Page } from '#projections/page.ts';
import type { List } from './schemas.ts';

const LIMIT = 'limit must be a whole number from 1 to 1,000';
const CURSOR = 'cursor must be the `next` of an earlier reply';

function decode(text: string): unknown {
  try {
    return JSON.parse(Buffer.from(text, 'base64url').toString());
  } catch {
    return undefined;
  }
}

/** The query fields of a list whose rows are ordered by `sortKey`. */
export function paging<Cursor>(sortKey: z.ZodType<Cursor>): {
  limit: z.ZodType<number>;
  cursor: z.ZodOptional<z.ZodType<Cursor>>;
} {
  return {
    limit: z.coerce.number(LIMIT).int(LIMIT).min(1, LIMIT).max(1000, LIMIT).default(100),
    cursor: z
      .string(CURSOR)
      .transform((text, context) => {
        const key = sortKey.safeParse(decode(text));
        if (!key.success) context.addIssue(CURSOR);
        return key.success ? key.data : z.NEVER;
      })
      .optional(),
  };
}

export function toList<Item>({ items, next }: Page<Item, unknown>): List<Item> {
  return {
    Items: items,
    next: next === null ? null : Buffer.from(JSON.stringify(next)).toString('base64url'),
  };
}
