import { type Refused, refuseField } from '../../decision.ts';
import { zonesOf } from '../../places/states.ts';
import { FIELDS, type Field, STEP_FIELDS, type StepField } from '../fields.ts';
import type { ContractEdit, StepEdit } from '../input.ts';
import type { ContractRecord, StepRecord } from '../record.ts';
import { isDueAtClosing, UNKNOWN_DAY } from '../step.ts';
import { differing } from './differing.ts';

export type FieldChanges = Pick<ContractEdit, Field>;

export interface StepChanges extends Pick<StepEdit, StepField> {
  stepId: string;
  /** The step's path in the request (`steps.0`), for naming its fields in a refusal. */
  path: string;
}

/** What an editor really changed: the parts of their edit that differ from what they began with. */
export interface Intent {
  ok: true;
  fields: FieldChanges;
  steps: StepChanges[];
}

function findStep(base: ContractRecord, edit: StepEdit): StepRecord | undefined {
  return base.steps.find((step) =>
    edit.step_id === undefined ? step.step === edit.step : step.step_id === edit.step_id,
  );
}

export function intentOf(edit: ContractEdit, base: ContractRecord): Intent | Refused {
  const fields: FieldChanges = differing(FIELDS, edit, base);
  const steps: StepChanges[] = [];
  const followers: { path: string; due_date: string }[] = [];

  // A valid zone sent with a new address is an explicit choice, even if it equals the old zone.
  const moved = fields.state !== undefined || fields.zipcode !== undefined;
  if (moved && edit.time_zone && zonesOf(edit.state ?? base.state).includes(edit.time_zone)) {
    fields.time_zone = edit.time_zone;
  }

  for (const [index, stepEdit] of (edit.steps ?? []).entries()) {
    const path = `steps.${index}`;
    const idField = `${path}.${stepEdit.step_id === undefined ? 'step' : 'step_id'}`;
    const step = findStep(base, stepEdit);
    if (!step) return refuseField(idField, 'This contract has no such step');
    if (steps.some(({ stepId }) => stepId === step.step_id)) {
      return refuseField(idField, `Step ${step.step} is given twice`);
    }

    const { due_date, ...changes } = differing(STEP_FIELDS, stepEdit, step);
    // The closing step's date and the closing date are one field, and a `with-closing` step has no date of its own.
    if (step.role === 'closing' && due_date) {
      if ((fields.closing_date ?? due_date) !== due_date) {
        return refuseField(
          'closing_date',
          `Closing date and the due date of step ${step.step} must be the same day`,
        );
      }
      fields.closing_date = due_date;
    }
    if (step.role === 'with-closing' && due_date) followers.push({ path, due_date });
    // Without a version, a null sent with a status may come from a record read before that status was saved.
    const clearsDay = changes.completed_on === null && (edit.version !== undefined || !stepEdit.status);
    if (clearsDay && (stepEdit.status ?? step.status) === 'Completed')
      return refuseField(
        `${path}.completed_on`,
        `${path}.completed_on cannot be cleared while the step is completed`,
      );
    // Likewise, the acceptance date and both dates of the acceptance step are one field.
    const accepted = step.role === 'acceptance' && (due_date ?? changes.completed_on);
    if (accepted && accepted !== UNKNOWN_DAY) {
      if ((fields.contract_acceptance_date ?? accepted) !== accepted) {
        return refuseField(
          'contract_acceptance_date',
          `Acceptance date and the date of step ${step.step} must be the same day`,
        );
      }
      if (accepted !== base.contract_acceptance_date) fields.contract_acceptance_date = accepted;
    }
    steps.push({
      stepId: step.step_id,
      path,
      ...changes,
      ...(!isDueAtClosing(step) && due_date && { due_date }),
    });
  }
  const stray = followers.find(({ due_date }) => due_date !== (fields.closing_date ?? base.closing_date));
  if (stray)
    return refuseField(
      `${stray.path}.due_date`,
      `${stray.path}.due_date goes with the closing date, so change that`,
    );
  return { ok: true, fields, steps };
}
