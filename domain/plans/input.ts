import { z } from 'zod';
import { boundedList } from '../input/list.ts';
import { line, requiredLine } from '../input/text.ts';
import { usState } from '../input/us-state.ts';
import { countsThatWay, cutOffTime, days, ruleId } from './deadlines/input.ts';
import {
  AUDIENCES,
  CONDITIONS,
  DOCUMENT_NEEDS,
  MAX_STEPS,
  RESPONSIBLE,
  STEP_KINDS,
  STEP_ROLES,
} from './plan.ts';
import { MAX_DAYS_BEFORE, MAX_PLAN_MESSAGES, MESSAGE_MOMENTS } from './plan-message.ts';
import { MAX_PLAN_TODOS, PLAN_ASSIGNEES } from './plan-todo.ts';

const oneOf = <const Values extends readonly string[]>(
  label: string,
  values: Values,
): z.ZodEnum<{ [Value in Values[number]]: Value }> =>
  z.enum(values, `${label} must be one of ${values.join(', ')}`);

const STEP_ID = /^[a-z0-9][a-z0-9-]{0,63}$/;

export const stepId = z
  .string('A step id must be 1 to 64 lower-case letters, digits and dashes')
  .regex(STEP_ID);

const anchor = z.union(
  [
    z.enum(['acceptance', 'signing', 'closing']),
    z.object({ step: stepId, capped: z.boolean().optional(), from_end: z.boolean().optional() }),
  ],
  'A step is counted from acceptance, signing, closing or another step',
);

const orLater = z
  .object(
    { step: stepId, days: days.min(0, 'These days cannot be negative'), from_end: z.boolean().optional() },
    'or_later must be an object',
  )
  .optional()
  .describe('The step is due so many days after this other step, if that is later');

const orEarlier = z
  .object(
    { days: days.max(0, 'These days count back, so they cannot be positive'), rule: ruleId },
    'or_earlier must be an object',
  )
  .check(countsThatWay)
  .optional()
  .describe('The step is due on the day that these days count back to from the closing, if that is earlier');

const timingFields = z.object(
  { anchor, days, rule: ruleId, or_later: orLater, or_earlier: orEarlier },
  'A step needs its timing',
);

export const timingInput = timingFields.check(countsThatWay);

export const descriptionFields = {
  title: requiredLine('Title'),
  meaning: line('Plain words', 300).default(''),
  responsible: oneOf('Responsible', RESPONSIBLE).default('agent'),
  kind: oneOf('Kind', STEP_KINDS).default('target'),
  audience: oneOf('Audience', AUDIENCES)
    .optional()
    .describe('Unless given: as it is, or for a new step, team'),
  document: oneOf('Document', DOCUMENT_NEEDS).default('optional'),
};

export const stepRole = oneOf('Role', STEP_ROLES).default('task');

export const stepList = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[], unknown[]> =>
  boundedList(item, MAX_STEPS, {
    notAList: 'steps must be a list',
    tooLong: `There can be at most ${MAX_STEPS} steps`,
  });

const planStepInput = z.object(
  {
    id: stepId,
    ...descriptionFields,
    role: stepRole,
    timing: timingFields.extend({ days: days.nullable() }).check(countsThatWay),
    due_time: cutOffTime.nullish().describe("Unless given, that of the step's rule"),
    time_of_day: z
      .boolean('time_of_day must be true or false')
      .optional()
      .describe("The step ends at the contract's Time of Day Deadline"),
    written: z.boolean('written must be true or false').optional(),
    optional: z
      .boolean('optional must be true or false')
      .optional()
      .describe('The step applies only if something happens, and is left out until it gets a term'),
    only: oneOf('only', CONDITIONS).optional(),
    doubt: line('Doubt', 300).optional(),
  },
  'A step must be an object',
);

const planTodoInput = z.object(
  {
    id: stepId,
    title: requiredLine('To-do'),
    step: stepId,
    days: days.describe("Calendar days after the step's due date. Negative counts back"),
    assignee: oneOf('Assignee', PLAN_ASSIGNEES)
      .default('coordinator')
      .describe('The coordinator is the one on the contract, or else whoever added it'),
  },
  'A to-do must be an object',
);

const DAYS_BEFORE = `Days must be a whole number from 0 to ${MAX_DAYS_BEFORE}`;

const planMessageInput = z.object(
  {
    id: stepId,
    template: z
      .string('Choose a template')
      .regex(STEP_ID)
      .describe('A `template_id`. One that the team lacks brings no draft'),
    step: stepId,
    when: oneOf('when', MESSAGE_MOMENTS),
    days: z
      .int(DAYS_BEFORE)
      .min(0)
      .max(MAX_DAYS_BEFORE)
      .default(0)
      .describe('With `before`: calendar days before the step is due'),
  },
  'A message must be an object',
);

export const planInput = z.object({
  name: requiredLine('Name', 100),
  state: usState.nullable().default(null),
  basis: line('Basis', 1000).default(''),
  steps: stepList(planStepInput),
  todos: boundedList(planTodoInput, MAX_PLAN_TODOS, {
    notAList: 'todos must be a list',
    tooLong: `A plan can have at most ${MAX_PLAN_TODOS} to-dos`,
  })
    .optional()
    .describe('Absent means unchanged. A contract gets each one once, within seconds of having its step'),
  messages: boundedList(planMessageInput, MAX_PLAN_MESSAGES, {
    notAList: 'messages must be a list',
    tooLong: `A plan can have at most ${MAX_PLAN_MESSAGES} messages`,
  })
    .optional()
    .describe(
      'The templates that become drafts. Absent means unchanged, or for a new plan the usual ones. Each is removed with its step',
    ),
});

export type PlanInput = z.output<typeof planInput>;
