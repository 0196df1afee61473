import { z } from 'zod';
import { CONTRACT_STATUSES } from '#domain/contract/contract.ts';
import type { HistoryEntry } from '#domain/contract/history.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField, SIDES } from '#domain/contract/party.ts';
import type { ContractRecord, StepRecord } from '#domain/contract/record.ts';
import { RIGHTS } from '#domain/contract/rights.ts';
import { DATE_CAUSES, STEP_STATUSES } from '#domain/contract/step.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { AUDIENCES, STEP_ROLES } from '#domain/plans/plan.ts';
import { dateReply, instantReply } from '../http/schemas.ts';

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
    title: z.string(),
    role: z.enum(STEP_ROLES),
    timing: z.object({
      anchor: z.union([z.enum(['acceptance', 'closing']), z.object({ step: z.string() })]),
      days: z.int(),
    }),
    audience: z.enum(AUDIENCES),
    due_date: dateReply,
    date_cause: z.enum(DATE_CAUSES),
    status: z.enum(STEP_STATUSES),
    completed_on: dateReply.nullable(),
    comments: z.string(),
    internal_note: z.string().optional().describe("Only for the agent's team"),
  })
  .meta({ id: 'Step' }) satisfies z.ZodType<StepRecord>;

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
  closed_on: dateReply.nullable(),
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
    plan: z.string(),
    steps: z.array(stepReply),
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
    steps_done: z.int(),
    steps_total: z.int(),
    steps_overdue: z.int(),
    next_step: stepReply.pick({ step: true, title: true, due_date: true }).nullable(),
  })
  .meta({ id: 'ContractSummary' });

export type ContractSummary = z.infer<typeof contractSummary>;

export const savedReply = z.object({ contract_id: z.string(), version: z.int() });

export type Saved = z.infer<typeof savedReply>;

const changedValue = z.union([z.string(), z.number(), z.null()]);

export const historyEntry = z
  .object({
    version: z.int(),
    type: z.string(),
    recorded_at: instantReply,
    actor: z.object({ kind: z.enum(['user', 'system', 'stripe', 'operator']), email: optionalText }),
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
  })
  .meta({ id: 'HistoryEntry' }) satisfies z.ZodType<HistoryEntry>;
