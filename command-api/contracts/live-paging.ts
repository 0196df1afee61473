import { z } from 'zod';
import { MAX_CHANGED } from '#domain/contracts/list-order.ts';
import { paging } from '../http/paging.ts';

const CHANGED = `changed must be up to ${MAX_CHANGED} contract ids, with commas between them`;
const ids = z.array(z.guid()).max(MAX_CHANGED);

/** The query fields with which a client keeps a long list up to date. `sortKey` is as for `paging`. */
export function livePaging<Cursor>(sortKey: z.ZodType<Cursor>): {
  places: z.ZodOptional<z.ZodType<'yes'>>;
  changed: z.ZodOptional<z.ZodType<string[]>>;
  until_cursor: z.ZodOptional<z.ZodType<Cursor>>;
} {
  return {
    places: z.enum(['yes'], 'places must be yes').optional().describe('Gives each row its `place`'),
    changed: z
      .string(CHANGED)
      .transform((text) => text.split(','))
      .refine((each) => ids.safeParse(each).success, CHANGED)
      .optional()
      .describe(
        `Only these contracts' rows: up to ${MAX_CHANGED} ids from \`/live\`, with commas between them`,
      ),
    until_cursor: paging(sortKey).cursor.describe(
      'Only rows up to this `next` of an earlier reply. It is given back as `next` if the list goes on',
    ),
  };
}

export const placeReply = z
  .string()
  .optional()
  .describe("With `places`: text that sorts in the list's order");
