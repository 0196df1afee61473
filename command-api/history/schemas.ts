import { z } from 'zod';
import { type HistoryEntry, KINDS } from '#domain/history/entry.ts';
import { dateReply, instantReply } from '../http/schemas.ts';

const optionalText = z.string().nullable();
const changedValue = z.union([z.string(), z.number(), z.null()]);
const readValue = z.union([z.string(), z.number(), z.boolean()]);

const reading = z.object({
  name: optionalText,
  sha256: z.string(),
  form: optionalText,
  values: z.array(
    z.object({
      field: z.string().describe('Its path in the request, such as `terms.inspection.days`'),
      title: z.string().optional().describe("The step's title"),
      read: readValue,
      page: z.int(),
      doubtful: z.boolean(),
      saved: readValue
        .nullable()
        .optional()
        .describe('Only if it differs from `read`. Null was cleared, and true for a step was left out'),
    }),
  ),
  entered: z
    .array(
      z.object({
        field: z.string(),
        title: z.string().optional(),
        saved: readValue,
        usual: z.boolean().describe("Nobody typed it: these are the plan's usual days"),
      }),
    )
    .optional()
    .describe('What was saved with it that the file did not give'),
});

export const historyEntry = z
  .object({
    id: z.string(),
    version: z.int().describe("The contract's version after it. A reminder or an export leaves it as it was"),
    activity: z.int().nullable().describe('Counts reminders and exports. Null for a change to the contract'),
    type: z.string(),
    kind: z.enum(KINDS),
    recorded_at: instantReply,
    command_id: z.string().describe('The entries of one save share it'),
    actor: z.object({ kind: z.enum(['user', 'system', 'stripe', 'operator']), email: optionalText }),
    key: z
      .object({ key_id: z.string(), name: z.string() })
      .optional()
      .describe("The API key that the actor's program used"),
    acting_for: optionalText.describe('The agent whom a coordinator acted for'),
    recipient: optionalText.describe('Whom a reminder was for'),
    sentence: z.string(),
    why: optionalText,
    amendment: z.object({ amendment_id: z.string(), signed_on: dateReply, reason: z.string() }).nullable(),
    changes: z.array(
      z.object({
        field: z.string(),
        before: changedValue,
        after: changedValue,
        step: z.int().optional(),
        step_id: z.string().optional(),
        title: z.string().optional(),
      }),
    ),
    text: z
      .string()
      .optional()
      .describe('Only on a message: its words as they were written, or as one reader got them'),
    sale: z
      .object({
        closed_on: dateReply.nullable().describe('Null if it is open again'),
        address: z.string(),
        sale_price: z.number().nullable(),
        agent_email: z.string(),
        file_number: optionalText,
      })
      .optional()
      .describe('Only where the sale closed with its closing step, its day changed, or that was undone'),
    reading: reading.optional().describe('Only on a `DocumentRead`: what was read from the file'),
  })
  .meta({ id: 'HistoryEntry' }) satisfies z.ZodType<HistoryEntry>;

export const feedEntry = historyEntry.extend({ contract_id: z.string() }).meta({ id: 'FeedEntry' });

export const historyCheck = z
  .object({
    intact: z.boolean(),
    checked_at: instantReply,
    events: z.int().describe('How many were checked, reminders and exports included'),
    last_hash: z.string().describe("Of the contract's last change"),
    faults: z.array(z.string()).describe('A sentence for each edited, removed or reordered event'),
  })
  .meta({ id: 'HistoryCheck' });

export type HistoryCheck = z.infer<typeof historyCheck>;
