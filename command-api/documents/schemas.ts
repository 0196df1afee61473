import { z } from 'zod';
import { DOCUMENT_STATES } from '#domain/contracts/checklist/document-review.ts';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { STEP_STATUSES } from '#domain/contracts/step.ts';
import type { MissingDocument } from '#domain/documents/missing.ts';
import type { DocumentRecord } from '#domain/documents/record.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { AUDIENCES } from '#domain/plans/plan.ts';
import { savedReply } from '../contracts/schemas.ts';
import { dateReply, instantReply } from '../http/schemas.ts';

const INTERNAL = "Only for the agent's team and broker";

const versionReply = z
  .object({
    version: z.int(),
    name: z.string(),
    media_type: z.string(),
    size: z.int().describe('In bytes'),
    sha256: z.string(),
    uploaded_at: instantReply,
    uploaded_by: z.string().optional().describe(INTERNAL),
    withdrawal: z
      .object({ by: z.string(), at: instantReply, reason: z.string() })
      .nullable()
      .optional()
      .describe(INTERNAL),
    withdrawn_since: z.literal(true).optional().describe('In a list of the past: its content has gone since'),
    locked: z.boolean().optional().describe(`Only a broker can withdraw it. ${INTERNAL}`),
  })
  .meta({ id: 'DocumentVersion' });

export const reviewReply = z
  .object({
    state: z.enum(DOCUMENT_STATES).describe('`replaced`: returned, and another was added for its item'),
    by: z.string().nullable(),
    at: instantReply.nullable(),
    note: z.string().nullable(),
  })
  .meta({ id: 'DocumentReview' });

export const documentReply = z
  .object({
    document_id: z.string(),
    name: z.string(),
    audience: z.enum(AUDIENCES),
    step_id: z.string().nullable(),
    amendment_id: z.string().nullable(),
    item_id: z.string().nullable().optional().describe(INTERNAL),
    review: reviewReply
      .nullable()
      .optional()
      .describe(`Of the current version, on a brokerage's file. ${INTERNAL}`),
    current: versionReply.nullable().describe('Null once every version is withdrawn'),
    versions: z.array(versionReply),
  })
  .meta({ id: 'Document' }) satisfies z.ZodType<DocumentRecord>;

const missingReply = z.object({
  step: z.int(),
  step_id: z.string(),
  title: z.string(),
  status: z.enum(STEP_STATUSES),
  due_date: dateReply,
}) satisfies z.ZodType<MissingDocument>;

const readerReply = z.object({
  name: z.string(),
  role: z.string(),
  audiences: z.array(z.enum(AUDIENCES)).describe('They see a document with any of these'),
});

export const documentsReply = z.object({
  Items: z.array(documentReply),
  next: z.null(),
  missing: z
    .array(missingReply)
    .optional()
    .describe(`Steps that require a document and have none. ${INTERNAL}`),
  readers: z.array(readerReply).optional().describe(`Everyone with access to the contract now. ${INTERNAL}`),
  audiences: z
    .array(z.enum(AUDIENCES))
    .optional()
    .describe(`The distinct audiences that can be chosen. ${INTERNAL}`),
});

export const uploadedReply = savedReply.extend({ document_id: z.string(), sha256: z.string() });

export const lackingFileReply = z.object({
  contract_id: z.string(),
  file_number: z.string().nullable(),
  address: z.string(),
  time_zone: z.enum(TIME_ZONES),
  agent_email: z.string(),
  contract_status: z.enum(CONTRACT_STATUSES),
  closing_date: dateReply,
  missing: z.array(missingReply).describe('Steps that require a document and have none'),
  items: z
    .array(
      z.object({
        item_id: z.string().nullable().describe('Null for a returned document that no item asks for'),
        name: z.string(),
        state: z.enum(['missing', 'returned']),
        due_date: dateReply.nullable(),
        is_due: z
          .boolean()
          .describe('Its step is completed, the deal has ended, or a broker has asked for it'),
      }),
    )
    .describe("All that the file's checklist lacks, the steps' documents too"),
  no_documents: z.boolean(),
});

export type Reader = z.infer<typeof readerReply>;
export type Documents = z.infer<typeof documentsReply>;
export type Uploaded = z.infer<typeof uploadedReply>;
export type LackingFile = z.infer<typeof lackingFileReply>;
