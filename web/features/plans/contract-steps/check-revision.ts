import type { ContractRecord } from '#domain/contracts/record.ts';
import { type StepsInput, stepsInput } from '#domain/contracts/revise-steps/input.ts';
import { previewSteps, type RevisedSteps } from '#domain/contracts/revise-steps/preview.ts';
import { timelineOf } from '#domain/contracts/schedule/offers.ts';
import { type FieldErrors, fieldErrorsIn, fieldErrorsOf, isAboutDates } from '../step-editor/field-errors.ts';
import { type StepDraft, toDefinition } from '../step-editor/step-draft.ts';

export interface Revision {
  fieldErrors: FieldErrors;
  /** The computed dates. They are there as soon as the timings are valid, even if a title is missing. */
  preview?: RevisedSteps;
  /** The request body, if there are no errors. */
  body?: StepsInput | undefined;
}

/** Validates the drafts and computes their dates, with the same code as the server. */
export function checkRevision(base: ContractRecord, drafts: StepDraft[], declined: string[]): Revision {
  const typed = {
    contract_id: base.contract_id,
    version: base.version,
    steps: drafts.map(toDefinition),
    declined,
  };
  const { data, error } = stepsInput.safeParse(typed);
  const fieldErrors = fieldErrorsIn(error);
  for (const [index, step] of typed.steps.entries())
    if (step.due_date === '') fieldErrors[`steps.${index}.due_date`] = 'Due date is required';
  if (Object.keys(fieldErrors).some(isAboutDates)) return { fieldErrors };

  const preview = previewSteps(timelineOf(base), data ?? typed);
  return preview.ok
    ? { fieldErrors, preview, body: data }
    : { fieldErrors: { ...fieldErrors, ...fieldErrorsOf(preview) } };
}
