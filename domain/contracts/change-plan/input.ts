import { z } from 'zod';
import { requiredLine } from '../../input/text.ts';
import { versionNumber } from '../../input/whole-number.ts';
import { stepId, stepList } from '../../plans/input.ts';
import { contractId, dealFields } from '../input.ts';

/** What a change of plan asks for, which is all that its preview needs. Absent means unchanged. */
export const planChoice = z.object({
  contract_id: contractId,
  version: versionNumber.optional().describe('A preview is always of the contract as it is now'),
  plan: requiredLine('Plan')
    .optional()
    .describe("Another plan, or the contract's own to take the check that `plan_offer` describes"),
  ...dealFields,
  declined: stepList(stepId)
    .default([])
    .describe('The ids of steps that stay as they are, or that are not added'),
});

export const planChangeInput = planChoice.extend({
  version: versionNumber.describe('The version that was previewed'),
  plan_version: versionNumber.nullish().describe('That of the saved plan as previewed. Any other gives 409'),
});

export type PlanChoice = Omit<z.output<typeof planChoice>, 'contract_id' | 'version'>;
export type PlanChangeInput = z.output<typeof planChangeInput>;
