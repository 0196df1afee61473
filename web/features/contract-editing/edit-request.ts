import { FIELDS, STEP_FIELDS } from '#domain/contracts/fields.ts';
import {
  type ContractEdit,
  closingAfterAcceptance,
  contractEditInput,
  contractFields,
} from '#domain/contracts/input.ts';
import type { ContractRecord, StepRecord } from '#domain/contracts/record.ts';
import { isDoneOnUnknownDay } from '#domain/contracts/step.ts';
import { type Choices, changesOf, offersOf, stepKey, type Values } from './values.ts';

const keyDates = contractFields
  .pick({ contract_acceptance_date: true, closing_date: true })
  .check(closingAfterAcceptance);

export interface EditRequest {
  /** Absent when there are errors. */
  body?: ContractEdit;
  /** A sentence for each input at fault. */
  errors: Values;
  /** The input behind a field as the API names it, such as `steps.0.due_date`. */
  keyOf(path: string): string;
}

function stepChanges(step: StepRecord, changes: Values): Values {
  const completed = (changes[stepKey(step, 'status')] ?? step.status) === 'Completed';
  return Object.fromEntries(
    STEP_FIELDS.flatMap((field) => {
      const key = stepKey(step, field);
      const unsent = key === 'closing_date' || (field === 'completed_on' && !completed);
      return unsent || changes[key] === undefined ? [] : [[field, changes[key]]];
    }),
  );
}

/** What was changed since `base`, with the offered dates that were not declined, checked as the server will. */
export function editRequest(base: ContractRecord, values: Values, choices: Choices): EditRequest {
  const changes = changesOf(base, values);
  for (const { step, dueDate, declined } of offersOf(base, values, choices)) {
    if (!declined) changes[stepKey(step, 'due_date')] = dueDate;
  }
  const steps = base.steps.filter((step) => Object.keys(stepChanges(step, changes)).length > 0);

  const { data, error } = contractEditInput.safeParse({
    contract_id: base.contract_id,
    version: base.version,
    ...Object.fromEntries(FIELDS.filter((field) => field in changes).map((field) => [field, changes[field]])),
    // Always the zone on show, so that the server does not guess another from a new ZIP code.
    time_zone: values.time_zone,
    steps: steps.map((step) => ({ step_id: step.step_id, ...stepChanges(step, changes) })),
  });

  function keyOf(path: string): string {
    const [, index, name] = path.split('.');
    const step = steps[Number(index)];
    const field = STEP_FIELDS.find((each) => each === name);
    return step && field ? stepKey(step, field) : path;
  }

  const errors: Values = {};
  const issues = [error, keyDates.safeParse(values).error].flatMap((each) => each?.issues ?? []);
  for (const issue of issues) errors[keyOf(issue.path.join('.'))] ??= issue.message;
  // A half-typed date reads as blank, and the server would take blank for today.
  for (const step of steps) {
    const key = stepKey(step, 'completed_on');
    if (values[stepKey(step, 'status')] === 'Completed' && !values[key] && !isDoneOnUnknownDay(step))
      errors[key] = 'Completion date is required';
  }
  return { body: Object.keys(errors).length === 0 ? data : undefined, errors, keyOf };
}
