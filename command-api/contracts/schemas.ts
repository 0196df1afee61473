import { z } from 'zod';
import { cancellationReason, earnestMoneyOutcome } from '#domain/contracts/cancel-contract.ts';
import type { PlanPreview } from '#domain/contracts/change-plan/preview.ts';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import type { DateNeeded } from '#domain/contracts/dates-needed.ts';
import { REVIEW_STATES } from '#domain/contracts/filing.ts';
import { CONTACT_PARTS, EDITABLE_CARDS, type PartyField } from '#domain/contracts/party.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { RIGHTS } from '#domain/contracts/rights.ts';
import { DATE_CAUSES, STEP_STATUSES } from '#domain/contracts/step.ts';
import { TIME_ZONES } from '#domain/places/time-zones.ts';
import { FINANCINGS } from '#domain/plans/plan.ts';
import { SIDES } from '#domain/side.ts';
import { dateReply, instantReply, nextCursor } from '../http/schemas.ts';
import { blankTimingReply, stepDescriptionReply, timingReply } from '../plans/schemas.ts';
import { placeReply } from './live-paging.ts';
import { personReply } from './person-schemas.ts';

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

export const dateNeededReply = z
  .object({
    step_id: z.string(),
    title: z.string(),
    timing: blankTimingReply.nullable().describe('Null for `time-of-day`, which takes a `due_time`'),
    waits_for: optionalText.describe(
      'It has its days, and gets its date once this other needed step has one',
    ),
    counted: dateReply
      .nullable()
      .describe("What the plan's own days give, where that fell outside the escrow"),
  })
  .meta({ id: 'DateNeeded' }) satisfies z.ZodType<DateNeeded>;

const movedDate = { step_id: z.string(), title: z.string(), before: dateReply, after: dateReply };
const priceChange = z.object({ before: z.number().nullable(), after: z.number() }).nullable();

const waivedSteps = z.array(z.object({ step_id: z.string(), title: z.string() }));

const amendmentReply = z.object({
  amendment_id: z.string(),
  signed_on: dateReply,
  reason: z.string().optional().describe("Only for the agent's team"),
  sale_price: priceChange,
  dates: z.array(z.object(movedDate)),
  waived: waivedSteps.optional().describe('Only if it waived any'),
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
  after_closing: z
    .array(z.object({ step_id: z.string(), title: z.string(), due_date: dateReply }))
    .describe('The open steps that would be due after the closing'),
  waived: waivedSteps.describe('The steps that become Not required'),
  replaces: z
    .array(z.object({ amendment_id: z.string(), signed_on: dateReply, terms: z.array(z.string()) }))
    .describe(
      'The last-signed amendments that set the same `terms`. Ask before you save one that was signed earlier than these, because it undoes them',
    ),
});

export type AmendmentPreviewReply = z.infer<typeof amendmentPreviewReply>;

export const offersReply = z.object({ offers: z.array(z.object({ ...movedDate, explanation: z.string() })) });

const stepStateReply = stepReply
  .pick({ title: true, kind: true, status: true, due_date: true, due_time: true })
  .nullable();

export const planPreviewReply = z.object({
  version: z.int().describe('Send it with the change'),
  plan_version: z.int().nullable().describe('That of the saved plan that was named. Send it too'),
  changes: z.array(
    z.object({
      step_id: z.string(),
      before: stepStateReply.describe('Null for a step that is added'),
      after: stepStateReply.describe('Null for a step that goes, or that moves to `dates_needed`'),
      explanation: optionalText,
      declined: z.boolean().describe('It stays as it was, and `after` is what was declined'),
    }),
  ),
  asks: z
    .array(
      dateNeededReply.pick({ step_id: true, title: true, timing: true }).extend({
        left_out: z
          .boolean()
          .describe('It was left out, or applies only if something happens. A term brings it in'),
      }),
    )
    .describe("The form's blanks, which `terms` can fill"),
  dates_needed: z.array(dateNeededReply).describe('What would still be needed'),
}) satisfies z.ZodType<Omit<PlanPreview, 'ok'>>;

export type PlanPreviewReply = z.infer<typeof planPreviewReply>;

export const planOfferReply = z
  .object({
    plan: z.string().describe("The state's plan, or the contract's own for a check against the form"),
    plan_name: z.string(),
    is_new: z.boolean().describe('It is not the plan that the contract has'),
    wrong_dates: z.array(z.object(movedDate)).describe('Dates that are not what the form gives'),
    assumed: z
      .array(z.object({ step_id: z.string(), title: z.string(), due_date: dateReply }))
      .describe('Dates from days that nobody may have entered. The check asks for them again'),
  })
  .meta({ id: 'PlanOffer' });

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
  contract_status: z.enum(CONTRACT_STATUSES).describe('Closed while every step is done, unless cancelled'),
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
    time_of_day: optionalText.describe("Colorado's Time of Day Deadline, `HH:mm`, where one was entered"),
    steps: z.array(stepReply),
    dates_needed: z
      .array(dateNeededReply)
      .optional()
      .describe(
        "Only for the agent's team: deadlines that the signed contract must supply. They are not in `steps` until `PATCH /contract/plan` gives them a date",
      ),
    plan_offer: planOfferReply
      .nullable()
      .optional()
      .describe(
        "Only for the agent's team: a change that `PATCH /contract/plan` should make, given this `plan`",
      ),
    amendments: z.array(amendmentReply),
    createdBy: z.string(),
    updatedBy: z.string(),
    created_at: instantReply,
    updated_at: instantReply,
    contract_archive_notes: z.string().optional(),
    rights: z.array(z.enum(RIGHTS)).describe('What the caller may do'),
    agent_has_left: z
      .boolean()
      .optional()
      .describe("Only for the agent's team, once the agent has left the brokerage that holds the file"),
    read_only_reason: z
      .string()
      .optional()
      .describe(
        "Only for the agent's team, on a closed or cancelled file whose agent has left its brokerage: why they cannot change it, and whom to ask",
      ),
  })
  .meta({ id: 'Contract' }) satisfies z.ZodType<ContractRecord>;

export const contractSummary = z
  .object({
    ...essentials,
    agent_name: optionalText,
    side: z.enum(SIDES),
    clients: z.array(z.string()).describe('The names of the buyers or sellers whom the agent represents'),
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
    place: placeReply,
  })
  .meta({ id: 'ContractSummary' });

export type ContractSummary = z.infer<typeof contractSummary>;

export const contractListReply = z.object({
  Items: z.array(contractSummary),
  next: nextCursor,
  lapsed_agents: z
    .array(z.string())
    .optional()
    .describe('With `role=team`: the agents whose contracts are left out, because they have no subscription'),
});

export type ContractList = z.infer<typeof contractListReply>;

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
