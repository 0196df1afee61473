import { z } from 'zod';
import { ITEM_STATES } from '#domain/contracts/checklist/checklist.ts';
import { ITEM_SOURCES } from '#domain/contracts/checklist/requirements.ts';
import { DUE_STEPS } from '#domain/contracts/checklist/rule.ts';
import { FINANCINGS } from '#domain/plans/plan.ts';
import { CHECK_STATES, type DocumentCheck } from '#domain/reviews/check/document-check.ts';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import type { ChecklistRecord } from '#domain/reviews/record.ts';
import { WANTED_STATES } from '#domain/reviews/wanted.ts';
import { SIDES } from '#domain/side.ts';
import { placeReply } from '../contracts/live-paging.ts';
import { propertyReply } from '../contracts/schemas.ts';
import { reviewReply } from '../documents/schemas.ts';
import { dateReply, instantReply, nextCursor } from '../http/schemas.ts';

const ruleReply = z.object({
  item_id: z.string(),
  name: z.string(),
  states: z.array(z.string()),
  sides: z.array(z.enum(SIDES)),
  financings: z.array(z.enum(FINANCINGS)),
  hoa: z.boolean().nullable(),
  due_step: z.enum(DUE_STEPS).nullable(),
});

export const officeChecklistReply = z.object({
  items: z.array(ruleReply),
  version: z.int().describe('0 until the brokerage has a checklist'),
  reason: z.string().describe('For the last change'),
});

export const policyReply = z.object({ review_days: z.int(), keep_years: z.int() });

const ruling = { by: z.string(), at: instantReply, reason: z.string() };

const reviewedDocument = z.object({
  document_id: z.string(),
  version: z.int(),
  name: z.string(),
  conflicts: z.array(z.string()).describe('How it differs from the file today, if it has been read'),
  ...reviewReply.shape,
});

export const checklistReply = z.object({
  Items: z.array(
    z.object({
      item_id: z.string(),
      name: z.string(),
      state: z.enum(ITEM_STATES),
      source: z
        .enum(ITEM_SOURCES)
        .describe("The office's checklist, a step, or a broker's request on this file"),
      step_id: z.string().nullable().describe('The step that it is due by'),
      due_date: dateReply.nullable(),
      documents: z.array(reviewedDocument),
      ruling: z.object({ kind: z.enum(['requested', 'waived']), ...ruling }).nullable(),
    }),
  ),
  next: z.null(),
  other_documents: z.array(reviewedDocument).describe('Those that stand for no item'),
  complete: z.boolean().describe('Every item is approved or waived, and no document stands returned'),
  keep_years: z.int().nullable().describe("The brokerage's setting today. Null without a brokerage"),
  keep_until: dateReply.nullable().describe('Null while the deal is open'),
  hold: z.object(ruling).nullable(),
}) satisfies z.ZodType<ChecklistRecord>;

const checkReply = z.object({
  state: z.enum(CHECK_STATES).describe('`other` is neither a contract nor an amendment'),
  form: z.string().nullable(),
  problem: z.string().nullable().describe('Why it is `unreadable`'),
  other_property: z.string().nullable().describe("What it calls the property, if that is not the file's"),
  differences: z.array(
    z.object({
      field: z.string(),
      label: z.string(),
      document: z.string(),
      file: z.string(),
      page: z.int(),
      doubtful: z.boolean().describe('It may have been misread'),
      amended_on: dateReply.nullable().describe('The day of a recorded amendment that explains it'),
    }),
  ),
  agrees: z.array(z.string()).describe('The labels of what was read and is as the file has it'),
  not_compared: z.array(z.string()).describe('The labels of what was read and has no match in the file'),
}) satisfies z.ZodType<DocumentCheck>;

const queuedReply = z.object({
  contract_id: z.string(),
  file_number: z.string().nullable(),
  ...propertyReply,
  agent_email: z.string(),
  document_id: z.string(),
  version: z.int().describe("The document's"),
  name: z.string(),
  media_type: z.string(),
  size: z.int(),
  uploaded_by: z.string(),
  items: z.array(z.object({ item_id: z.string(), name: z.string() })),
  waiting_since: instantReply,
  due_on: dateReply.describe("The last day of the office's review period"),
  overdue: z.boolean(),
  returned: z
    .object({ by: z.string(), at: instantReply, note: z.string() })
    .nullable()
    .describe('The return that this answers'),
  check: checkReply.describe('The document, held against the file'),
}) satisfies z.ZodType<QueuedDocument>;

export const queueReply = z.object({
  Items: z.array(queuedReply.extend({ place: placeReply })),
  next: nextCursor,
  total: z.int(),
  late: z.int().describe('How many have waited past the review period'),
  review_days: z.int(),
});

export const wantingFileReply = z.object({
  contract_id: z.string(),
  ...propertyReply,
  agent_email: z.string(),
  coordinator_email: z.string(),
  wanted: z.array(
    z.object({
      state: z.enum(WANTED_STATES),
      name: z.string(),
      item_id: z.string().nullable(),
      document_id: z.string().nullable(),
      by: z.string().nullable(),
      note: z.string().nullable(),
      due_date: dateReply.nullable(),
    }),
  ),
});

export type OfficeChecklistReply = z.infer<typeof officeChecklistReply>;
export type Policy = z.infer<typeof policyReply>;
export type Queue = z.infer<typeof queueReply>;
export type WantingFile = z.infer<typeof wantingFileReply>;
