import { z } from 'zod';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { email } from '#domain/input/email.ts';
import { side } from '#domain/input/side.ts';
import { clearable, line, MAX_NOTE_LENGTH, requiredLine } from '#domain/input/text.ts';
import { usState } from '#domain/input/us-state.ts';
import { ROW_FIELDS } from '#domain/transfer/columns.ts';
import { TARGETS } from '#domain/transfer/headings.ts';
import { MAX_SENT_ROWS } from '#domain/transfer/limits.ts';
import type { RowContract } from '#domain/transfer/read-row.ts';

const DAY_ORDERS = ['month-first', 'day-first'] as const;

const flag = (name: string): z.ZodType<boolean | undefined> =>
  z.stringbool({ error: `${name} must be true or false` }).optional();

/** `3:closing_date,4:sale_price`, with columns counted from 0. */
function byColumn<Value>(name: string, value: z.ZodType<Value>): z.ZodType<Map<number, Value> | undefined> {
  const error = `${name} must be a list such as 0:value,3:value`;
  return z
    .string(error)
    .transform((text): unknown => text.split(',').flatMap((pair) => (pair ? [pair.split(':')] : [])))
    .pipe(
      z.array(
        z.tuple(
          [
            z
              .string()
              .regex(/^\d{1,3}$/, error)
              .transform(Number),
            value,
          ],
          error,
        ),
      ),
    )
    .transform((pairs) => new Map(pairs as [number, Value][]))
    .optional();
}

export const importQuery = z.object({
  dry_run: flag('dry_run').describe('`true` reads and checks, and stores nothing'),
  state: usState.optional().describe('For rows that have none'),
  side: side.optional().describe('For rows that have none'),
  agent_email: email().optional().describe('The caller, unless given'),
  plan: requiredLine('Plan')
    .optional()
    .describe("For every row. Unless given, each starts on its state's plan"),
  past_done: flag('past_done').describe('`true` completes the steps due before today, on an unknown day'),
  file_name: requiredLine('file_name', 255).optional().describe("For each contract's history"),
});

export const fileQuery = importQuery.extend({
  sheet: z
    .string('sheet must be a name')
    .min(1, 'sheet must be a name')
    .optional()
    .describe('The first that lists deals, unless given'),
  by_hand: flag('by_hand').describe('`true` takes a file whose headings are unknown or missing'),
  columns: byColumn('columns', clearable(z.enum(TARGETS, 'A column cannot be matched to that'))).describe(
    'Changes the matching: `3:closing_date,4:` reads the fourth column as the closing date, and ignores the fifth',
  ),
  date_orders: byColumn('date_orders', z.enum(DAY_ORDERS, 'An order is month-first or day-first')).describe(
    'Such as `3:day-first`',
  ),
});

export const refusedQuery = fileQuery.extend({
  except: z
    .string()
    .regex(/^[\d,]*$/, 'except must be a list of line numbers')
    .optional()
    .describe('Lines that have been mended since'),
});

// The longest text, plus the characters that escape a cell against formula injection.
const MAX_CELL_LENGTH = MAX_NOTE_LENGTH + 2;

const field = z.enum(ROW_FIELDS, 'A row has no such field');
const lineNumber = z.int('line must be a whole number').min(1, 'line must be at least 1');

export const typedRowsInput = z.object({
  rows: z
    .array(
      z.object({
        line: lineNumber,
        values: z.partialRecord(field, z.string('A value must be text').max(MAX_CELL_LENGTH)),
        origin: line('origin').optional().describe('That of the previewed row that these values mend'),
      }),
      'rows must be a list',
    )
    .max(MAX_SENT_ROWS, `At most ${MAX_SENT_ROWS} rows can be sent at once`),
});

const rowReply = z.object({
  line: lineNumber.describe('The row as a spreadsheet numbers it'),
  contract: z.record(field, z.union([z.string(), z.number(), z.boolean(), z.null()])),
  origin: z
    .string()
    .describe('Sent back with mended values, it lets a later import of the file find the contract'),
  agent: z.string().nullable().describe('Whom the row names. It does not decide whose contract it becomes'),
  errors: z.array(z.object({ field, message: z.string() })),
  notes: z.array(z.string()).describe('Worth a look, but no reason to refuse the row'),
  typed: z.partialRecord(field, z.string()).describe('The text that could not be read'),
  outcome: z.enum(['ready', 'imported', 'duplicate', 'refused']).describe('`ready` only in a dry run'),
  status: z.enum(CONTRACT_STATUSES).nullable().describe('That with which it comes in'),
  plan: z.string().nullable(),
  plan_name: z.string().nullable(),
  deadlines: z
    .array(z.object({ step_id: z.string(), title: z.string(), due_date: z.string() }))
    .describe('The steps that the row gives their dates'),
  dates_needed: z.int().describe('How many dates the team will be asked for'),
  contract_id: z.string().nullable().describe('The contract that it became, or that it matches'),
});

export const rowsReply = z.object({ rows: z.array(rowReply), imported: z.int() });

export const fileReply = rowsReply.extend({
  columns: z.array(
    z.object({
      heading: z.string(),
      example: z.string().nullable(),
      field: z.enum(TARGETS).nullable(),
      undecided: z.boolean().describe('Rows that have a value in it wait until `columns` names it'),
      doubt: z.string().nullable().describe('What an undecided column may hold'),
      date_order: z.enum([...DAY_ORDERS, 'mixed']).nullable(),
      date_order_assumed: z.boolean().describe('No date in the column shows the order'),
    }),
  ),
  passed_over: z.array(z.object({ line: lineNumber, text: z.string() })).describe('Titles and totals'),
  own_agents: z
    .array(z.string())
    .describe("Of the rows' agents, those that name whom the import is made for"),
  encoding: z.string().nullable().describe('In which a text file was read, if it has more than ASCII'),
  sheet: z.string().nullable(),
  sheets: z.array(z.string()),
  notes: z.array(z.string()).describe('About the file as a whole'),
});

export interface ImportRow extends Omit<z.infer<typeof rowReply>, 'contract'> {
  contract: RowContract;
}

export interface RowsReply {
  rows: ImportRow[];
  imported: number;
}

export interface FileReply extends RowsReply, Omit<z.infer<typeof fileReply>, 'rows'> {}

export type ImportQuery = z.output<typeof importQuery>;
export type FileQuery = z.output<typeof fileQuery>;
