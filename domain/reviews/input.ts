import { z } from 'zod';
import { DOCUMENT_STATES } from '../contracts/checklist/document-review.ts';
import { DUE_STEPS } from '../contracts/checklist/rule.ts';
import { DECISIONS } from '../contracts/filing.ts';
import { contractId } from '../contracts/input.ts';
import { itemId, reason, whichVersion } from '../documents/input.ts';
import { boundedList } from '../input/list.ts';
import { side } from '../input/side.ts';
import { clearable, note, requiredLine } from '../input/text.ts';
import { usState } from '../input/us-state.ts';
import { STATES } from '../places/states.ts';
import { FINANCINGS } from '../plans/plan.ts';
import { SIDES } from '../side.ts';

/** Of a brokerage's checklist, and of a broker's requests on one file. */
export const MAX_ITEMS = 100;
export const MAX_REVIEW_DAYS = 60;
export const MAX_KEEP_YEARS = 50;

export const itemName = requiredLine('Document name', 120);

function anyOf<Item extends z.ZodType>(name: string, item: Item, max: number): z.ZodType<z.output<Item>[]> {
  return boundedList(item, max, {
    notAList: `${name} must be a list`,
    tooLong: `${name} has too many entries`,
  })
    .default([])
    .describe('Empty means any');
}

const ruleInput = z.object({
  item_id: requiredLine('item_id', 60)
    .refine((id) => !id.includes(':'), 'item_id cannot hold a colon')
    .describe('Yours to choose. Keep it when you rename the item, or its documents come loose'),
  name: itemName,
  states: anyOf('states', usState, STATES.length),
  sides: anyOf('sides', side, SIDES.length),
  financings: anyOf(
    'financings',
    z.enum(FINANCINGS, `Financing must be one of ${FINANCINGS.join(', ')}`),
    FINANCINGS.length,
  ),
  hoa: z.boolean('hoa must be true, false or null').nullable().default(null).describe('Null means either'),
  due_step: clearable(z.enum(DUE_STEPS, `due_step must be one of ${DUE_STEPS.join(', ')}`)).default(null),
});

const VERSION = 'version must be a whole number, from 0';

export const checklistInput = z.object({
  items: boundedList(ruleInput, MAX_ITEMS, {
    notAList: 'items must be a list',
    tooLong: `A checklist can have at most ${MAX_ITEMS} items`,
  }),
  version: z
    .int(VERSION)
    .min(0, VERSION)
    .optional()
    .describe('The version that was edited. An old one gives 409'),
  reason: note('Reason').default(''),
});

function within(label: string, max: number): z.ZodInt {
  const error = `${label} must be a whole number from 1 to ${max}`;
  return z.int(error).min(1, error).max(max, error);
}

export const POLICY_LABELS = { review_days: 'Review period', keep_years: 'Years to keep a file' };

const policyFields = z.object({
  review_days: within(POLICY_LABELS.review_days, MAX_REVIEW_DAYS).optional().describe('In business days'),
  keep_years: within(POLICY_LABELS.keep_years, MAX_KEEP_YEARS).optional(),
});

export const policyInput = policyFields.extend({
  was: policyFields
    .optional()
    .describe('The values that the edit began from. One that has changed gives 409'),
});

export const decisionInput = z
  .object({
    ...whichVersion,
    decision: z.enum(DECISIONS, 'decision must be approved or returned'),
    note: note('Note').default('').describe('Required to return a document'),
    item_id: itemId.optional().describe('First files the document as this item of the checklist'),
    was: z
      .object({
        state: z.enum(DOCUMENT_STATES, `was.state must be one of ${DOCUMENT_STATES.join(', ')}`),
        item_ids: boundedList(itemId, 2, {
          notAList: 'was.item_ids must be a list',
          tooLong: 'A document stands for two items at most',
        }),
      })
      .optional()
      .describe('The document as the broker saw it. If someone has since decided on it or moved it, 409'),
  })
  .refine(({ decision, note }) => decision === 'approved' || note !== '', {
    path: ['note'],
    error: 'Say what the team must mend',
  });

export const waiveInput = z.object({ contract_id: contractId, item_id: itemId, reason });

export const requestInput = z.object({
  contract_id: contractId,
  item_id: itemId.optional().describe('An item that is missing or waived'),
  name: itemName.optional().describe('Instead of `item_id`: a document that only this file needs'),
  reason,
});

export const holdInput = z.object({ contract_id: contractId, reason });

export type RuleInput = z.output<typeof ruleInput>;
export type ChecklistInput = z.output<typeof checklistInput>;
export type PolicyInput = z.output<typeof policyInput>;
export type DecisionInput = z.output<typeof decisionInput>;
export type WaiveInput = z.output<typeof waiveInput>;
export type RequestInput = z.output<typeof requestInput>;
