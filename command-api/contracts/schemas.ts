import { z } from 'zod';
import { cancellationReason, earnestMoneyOutcome } from '#domain/contract/cancel-contract.ts';
import { CONTRACT_STATUSES } from '#domain/contract/contract.ts';
import { REVIEW_STATES } from '#domain/contract/filing.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField, SIDES } from '#domain/contract/party.ts';
import type { ContractRecord, StepRecord } from '#domain/contract/record.ts';
import { RIGHTS } from '#domain/contract/rights.ts';
import { DATE_CAUSES, STEP_STATUSES } from '#domain/contract/step.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { FINANCINGS } from '#domain/plans/plan.ts';
import { dateReply, instantReply } from '../http/schemas.ts';
import { personReply } from '../people/schemas.ts';
import { stepDescriptionReply, timingReply } from '../plans/schemas.ts';

const optionalText = z.string().nullable();

export const propertyReply = {
  address: z.string(),
  apartment: optionalText,
  city: z.string(),
  state: z.string(),
  zipcode: z.string(),
  time_zone: z.enum(TIME_ZONES),
};

const stepReply = z
  .object({
    step: z.int(),
    step_id: z.string(),
    ...stepDescriptionReply,
    timing: timingReply.nullable(),
    due_date: dateReply,
    due_time: optionalText.describe('The cut-off, `HH:mm` at the property, or null for the end of the day'),
    date_cause: z.enum(DATE_CAUSES),
    pinned: z.boolean().describe('The date was chosen and not counted, so no other change offers to move it'),
    explanation: optionalText,
    status: z.enum(STEP_STATUSES),
    completed_on: dateReply.nullable(),
    comments: z.string(),
    internal_note: z.string().optional().describe("Only for the agent's team"),
  })
  .meta({ id: 'Step' }) satisfies z.ZodType<StepRecord>;

const movedDate = { step_id: z.string(), title: z.string(), before: dateReply, after: dateReply };
const priceChange = z.object({ before: z.number().nullable(), after: z.number() }).nullable();

const amendmentReply = z.object({
  amendment_id: z.string(),
  signed_on: dateReply,
  reason: z.string().optional().describe("Only for the agent's team"),
  sale_price: priceChange,
  dates: z.array(z.object(movedDate)),
});

export const amendmentPreviewReply = z.object({
  version: z.int().describe('Send it with the amendment'),
  sale_price: priceChange,
  dates: z.array(
    z.object({
      ...movedDate,
      explanation: optionalText,
      named: z
        .boolean()
        .describe('The amendment names this date. Any other only follows from it, and can be declined'),
      declined: z.boolean(),
    }),
  ),
});

export type AmendmentPreviewReply = z.infer<typeof amendmentPreviewReply>;

export const offersReply = z.object({ offers: z.array(z.object({ ...movedDate, explanation: z.string() })) });

const cancellationReply = z.object({
  cancelled_on: dateReply.nullable().describe('Null when an imported row did not give the day'),
  reason: cancellationReason,
  details: z.string().optional().describe("Only for the agent's team"),
  earnest_money: earnestMoneyOutcome,
});

const partyFields = Object.fromEntries(
  EDITABLE_CARDS.flatMap((card) => CONTACT_PARTS.map((part) => [card[part], optionalText])),
) as Record<PartyField, typeof optionalText>;

const essentials = {
  contract_id: z.string(),
  ...propertyReply,
  agent_email: z.string(),
  contract_status: z.enum(CONTRACT_STATUSES),
  sale_price: z.number().nullable().describe('In dollars'),
  contract_acceptance_date: dateReply,
  closing_date: dateReply,
  closed_on: dateReply
    .nullable()
    .describe('The day that the sale closed, even while other steps keep the status Pending'),
};

export const contractReply = z
  .object({
    ...essentials,
    version: z.int(),
    country: z.literal('US'),
    side: z.enum(SIDES),
    agent_name: optionalText,
    agent_phone: optionalText,
    ...partyFields,
    people: z.array(personReply),
    client_reminders: z.boolean().optional().describe("Only for the agent's team"),
    earnest_money: z.number().nullable().describe('In dollars'),
    mls_number: optionalText,
    escrow_number: optionalText,
    cancellation: cancellationReply.nullable(),
    filing: z
      .object({
        brokerage_name: z.string(),
        file_number: optionalText,
        review_state: z.enum(REVIEW_STATES).optional(),
        review: z.object({ by: z.string(), at: instantReply, note: z.string() }).nullable().optional(),
      })
      .nullable(),
    plan: z.string(),
    plan_name: z.string(),
    financing: z.enum(FINANCINGS).nullable(),
    hoa: z.boolean(),
    steps: z.array(stepReply),
    amendments: z.array(amendmentReply),
    createdBy: z.string(),
    updatedBy: z.string(),
    created_at: instantReply,
    updated_at: instantReply,
    contract_archive_notes: z.string().optional(),
    rights: z.array(z.enum(RIGHTS)).describe('What the caller may do'),
  })
  .meta({ id: 'Contract' }) satisfies z.ZodType<ContractRecord>;

export const contractSummary = z
  .object({
    ...essentials,
    cancelled_on: dateReply.nullable(),
    archived: z.boolean(),
    file_number: optionalText,
    review_state: z
      .enum(REVIEW_STATES)
      .nullable()
      .describe('Null outside a brokerage, and for buyers and sellers'),
    steps_done: z.int(),
    steps_total: z.int(),
    steps_overdue: z.int(),
    next_step: stepReply.pick({ step: true, title: true, due_date: true, due_time: true }).nullable(),
  })
  .meta({ id: 'ContractSummary' });

export type ContractSummary = z.infer<typeof contractSummary>;

const warningReply = z.object({
  field: z.string().describe('Such as completed_on'),
  step_id: z.string().optional(),
  message: z.string(),
});

export const savedReply = z.object({
  contract_id: z.string(),
  version: z.int(),
  warnings: z
    .array(warningReply)
    .optional()
    .describe('Dates that were saved and deserve a second look. Absent when there are none'),
});

export type Saved = z.infer<typeof savedReply>;
