import { z } from 'zod';
import { cancellationReason, earnestMoneyOutcome } from '#domain/contracts/cancel-contract.ts';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { REVIEW_STATES } from '#domain/contracts/filing.ts';
import type { Report } from '#domain/reports/report.ts';
import { SIDES } from '#domain/side.ts';
import { dateReply } from '../http/schemas.ts';

const total = z.object({ count: z.int(), volume: z.number().describe('In dollars') });

export const summaryReply = z.object({ pending: total, closed: total, cancelled: total });

const figure = total
  .extend({ key: z.string().describe('Pass it as `figure` for the contracts behind it'), label: z.string() })
  .meta({ id: 'Figure' });
const spread = z.object({
  median: z.number().nullable(),
  average: z.number().nullable(),
  bands: z.array(figure),
});

const reviewFigure = figure
  .extend({ documents: z.int().describe('The decisions. `count` is of the contracts that they were on') })
  .meta({ id: 'ReviewFigure' });
const stepTotal = z.object({ key: z.string(), late_key: z.string(), completed: z.int(), on_time: z.int() });

const agentFigures = z.object({
  agent_email: z.string(),
  pending: figure,
  closed: figure,
  cancelled: figure,
  fall_through_rate: z.number().nullable(),
  median_days_to_close: z.number().nullable(),
  steps: stepTotal,
  incomplete: figure,
  reviewed: reviewFigure,
  returned: reviewFigure,
});

const reviewTimes = spread.extend({
  bands: z.array(reviewFigure),
  reviewed: reviewFigure,
  late: reviewFigure,
  returned: reviewFigure,
  waiting: figure,
  overdue: figure,
});

export const reportReply = z.object({
  pending: figure,
  closed: figure,
  cancelled: figure,
  closings_ahead: z.array(figure),
  closed_by_month: z.array(figure),
  days_to_close: spread,
  fall_through: z.object({ rate: z.number().nullable(), reasons: z.array(figure) }),
  slip: spread.extend({ late: figure }),
  steps: z.array(stepTotal.extend({ title: z.string() })),
  all_steps: stepTotal,
  agents: z.array(agentFigures).describe('The largest closed volume comes first'),
  review_times: reviewTimes.describe(
    "In business days, for the period's decisions. `waiting` and `overdue` do not depend on the period",
  ),
  files: z
    .object({ filed: figure, incomplete: figure, stages: z.array(figure), empty: figure })
    .describe(
      'A file is incomplete while an item is neither approved nor waived, or a document stands returned',
    ),
}) satisfies z.ZodType<Report>;

export const loggedReply = z
  .object({
    file_number: z.string().nullable(),
    contract: z
      .object({
        contract_id: z.string(),
        address: z.string(),
        agent_email: z.string(),
        side: z.enum(SIDES),
        contract_status: z.enum(CONTRACT_STATUSES),
        archived: z.boolean(),
        buyer_name: z.string().nullable(),
        seller_name: z.string().nullable(),
        sale_price: z.number().nullable(),
        earnest_money: z.number().nullable(),
        contract_acceptance_date: dateReply,
        first_closing_date: dateReply.nullable(),
        closing_date: dateReply,
        closed_on: dateReply.nullable(),
        cancelled_on: dateReply.nullable(),
        cancellation_reason: cancellationReason.nullable(),
        earnest_money_outcome: earnestMoneyOutcome.nullable(),
        review_state: z.enum(REVIEW_STATES).nullable(),
        reviewed_by: z.string().nullable(),
        reviewed_on: dateReply.nullable(),
        open_items: z.int().nullable().describe("The checklist's items that are neither approved nor waived"),
        keep_until: dateReply.nullable().describe('Null while the deal is open, or without a brokerage'),
        on_hold: z.boolean(),
      })
      .nullable()
      .describe(
        'As it stood. Null for one that has since been reassigned or released, which the caller may no longer see',
      ),
    release: z
      .object({ released_on: dateReply, released_by: z.string() })
      .nullable()
      .describe('For its former brokerage: which broker let it go, and on what day at the property'),
  })
  .meta({ id: 'LoggedContract' });

export type Logged = z.infer<typeof loggedReply>;
