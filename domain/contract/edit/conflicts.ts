import type { Conflict, Refused } from '../../decision.ts';
import { FIELD_LABELS, FIELDS, STEP_FIELD_LABELS, STEP_FIELDS } from '../fields.ts';
import type { ContractRecord } from '../record.ts';
import type { Intent } from './intent.ts';

type Value = Conflict['yours'];

function clash(
  base: Value = null,
  theirs: Value = null,
  yours?: Value,
): Pick<Conflict, 'theirs' | 'yours'> | undefined {
  return yours !== undefined && theirs !== base && theirs !== yours ? { theirs, yours } : undefined;
}

/** The fields that an editor changed and that someone else has meanwhile set to another value. */
export function conflictsOf(intent: Intent, base: ContractRecord, current: ContractRecord): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const field of FIELDS) {
    const values = clash(base[field], current[field], intent.fields[field]);
    if (values) conflicts.push({ field, label: FIELD_LABELS[field], ...values });
  }
  for (const changes of intent.steps) {
    const [before, now] = [base, current].map(({ steps }) =>
      steps.find((step) => step.step_id === changes.stepId),
    );
    for (const field of STEP_FIELDS) {
      const values = clash(before?.[field], now?.[field], changes[field]);
      const label = `${STEP_FIELD_LABELS[field]} of step ${before?.step}`;
      if (values)
        conflicts.push({ field: `${changes.path}.${field}`, step_id: changes.stepId, label, ...values });
    }
  }
  return conflicts;
}

export function refuseConflicts(conflicts: Conflict[]): Refused {
  const labels = conflicts.map(({ label }) => label).join(', ');
  return {
    ok: false,
    refusal: {
      reason: 'conflict',
      message: `Nothing was saved, because someone else changed this while you were editing: ${labels}`,
      fields: Object.fromEntries(
        conflicts.map(({ field, label }) => [field, `${label} was changed by someone else`]),
      ),
      conflicts,
    },
  };
}
