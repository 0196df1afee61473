import { z } from 'zod';

const value = z.union([z.string(), z.number(), z.null()]);

export const errorReply = z
  .object({
    error: z.string().describe('A sentence that can be shown to the user'),
    code: z
      .enum(['second_factor_required', 'rebuilding'])
      .optional()
      .describe(
        "With 403: the caller's brokerage requires a second factor. With 503: an upgrade is rebuilding the lists",
      ),
    fields: z.record(z.string(), z.string()).optional().describe('A sentence for each field at fault'),
    conflicts: z
      .array(
        z.object({
          field: z.string(),
          step_id: z.string().optional(),
          label: z.string(),
          theirs: value,
          yours: value,
        }),
      )
      .optional()
      .describe('With 409: what someone else changed meanwhile'),
  })
  .meta({ id: 'Error' });

export type ErrorReply = z.infer<typeof errorReply>;

export const dateReply = z.string().meta({ format: 'date' });
export const instantReply = z.string().meta({ format: 'date-time' });

export interface List<Item> {
  Items: Item[];
  next: string | null;
}

export const nextCursor = z.string().nullable().describe('Pass it as `cursor` for the rest');

export function listReply<Item>(item: z.ZodType<Item, Item>): z.ZodType<List<Item>, List<Item>> {
  return z.object({ Items: z.array(item), next: nextCursor });
}
