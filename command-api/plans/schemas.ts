import { z } from 'zod';
import { RULE_IDS } from '#domain/plans/deadlines/rules.ts';
import {
  AUDIENCES,
  CONDITIONS,
  DOCUMENT_NEEDS,
  type Plan,
  RESPONSIBLE,
  STEP_KINDS,
  STEP_ROLES,
} from '#domain/plans/plan.ts';
import { MESSAGE_MOMENTS } from '#domain/plans/plan-message.ts';
import { PLAN_ASSIGNEES } from '#domain/plans/plan-todo.ts';

export const timingReply = z.object({
  anchor: z.union([
    z.enum(['acceptance', 'signing', 'closing']),
    z.object({ step: z.string(), capped: z.boolean().optional(), from_end: z.boolean().optional() }),
  ]),
  days: z.int(),
  rule: z.enum(RULE_IDS),
  or_later: z
    .object({ step: z.string(), days: z.int(), from_end: z.boolean().optional() })
    .optional()
    .describe('The step is due so many days after this other step, if that is later'),
  or_earlier: z
    .object({ days: z.int(), rule: z.enum(RULE_IDS) })
    .optional()
    .describe(
      'The step is due on the day that these days count back to from the closing, if that is earlier',
    ),
});

export const blankTimingReply = timingReply.extend({ days: z.int().nullable() });

export const stepDescriptionReply = {
  title: z.string(),
  meaning: z.string().describe('A line of plain words for clients'),
  responsible: z.enum(RESPONSIBLE),
  kind: z.enum(STEP_KINDS),
  audience: z.enum(AUDIENCES),
  document: z.enum(DOCUMENT_NEEDS),
  role: z.enum(STEP_ROLES),
};

export const planReply = z
  .object({
    id: z.string(),
    name: z.string(),
    state: z.string().nullable(),
    basis: z.string(),
    version: z.int().nullable().describe('Null for a built-in plan'),
    owner: z
      .string()
      .nullable()
      .describe('The address of an agent or a coordinator. Null for a built-in plan'),
    steps: z.array(
      z.object({
        id: z.string(),
        ...stepDescriptionReply,
        timing: blankTimingReply,
        due_time: z.string().nullable().optional(),
        time_of_day: z.boolean().optional(),
        written: z.boolean().optional(),
        optional: z.boolean().optional(),
        only: z.enum(CONDITIONS).optional(),
        doubt: z.string().optional(),
      }),
    ),
    todos: z
      .array(
        z.object({
          id: z.string(),
          title: z.string(),
          step: z.string(),
          days: z.int(),
          assignee: z.enum(PLAN_ASSIGNEES),
        }),
      )
      .optional(),
    messages: z.array(
      z.object({
        id: z.string(),
        template: z.string(),
        step: z.string(),
        when: z.enum(MESSAGE_MOMENTS),
        days: z.int(),
      }),
    ),
  })
  .meta({ id: 'Plan' }) satisfies z.ZodType<Plan>;

export const plansReply = z.object({
  Items: z.array(planReply),
  next: z.null(),
  last_used: z
    .record(z.string(), z.string())
    .describe("By state, the plan of the agent's newest contract there"),
});

export type Plans = z.infer<typeof plansReply>;

export const savedPlanReply = z.object({ plan_id: z.string(), version: z.int() });
