import { z } from 'zod';
import { calendarDate } from '../../input/date.ts';
import { clearable } from '../../input/text.ts';
import { versionNumber } from '../../input/whole-number.ts';
import { cutOffTime } from '../../plans/deadlines/input.ts';
import { descriptionFields, stepId, stepList, stepRole, timingInput } from '../../plans/input.ts';
import { contractId } from '../input.ts';

const stepDefinition = z.object(
  {
    step_id: stepId.describe('For a new step, any id that this contract has not had'),
    ...descriptionFields,
    role: stepRole.describe("An existing step's cannot change"),
    timing: timingInput.nullable().default(null),
    due_date: clearable(calendarDate('Due date'))
      .optional()
      .describe('With timing, only the date that it gives'),
    due_time: clearable(cutOffTime)
      .optional()
      .describe("Unless given: as it is, or with a new rule, that rule's"),
  },
  'A step must be an object',
);

export const stepsInput = z.object({
  contract_id: contractId,
  version: versionNumber.describe('The version that the edit began from'),
  steps: stepList(stepDefinition).describe('All steps, in their order. One that is missing is removed'),
  declined: stepList(stepId)
    .default([])
    .describe('The ids of steps that stay, although what they are counted from moves'),
});

export type StepDefinition = z.output<typeof stepDefinition>;
export type StepsInput = z.output<typeof stepsInput>;
