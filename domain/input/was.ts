import { z } from 'zod';
import { type Refused, refuseField } from '../decision.ts';
import { conflictsIn, type Fields, refuseConflicts, threeWayMerge } from '../merge.ts';

/** It names values and not a version, so it reads nothing of the past, which people outside the team may not see. */
export const was = z
  .record(z.string(), z.string('was must hold text').nullable(), 'was must be an object, by field')
  .optional()
  .describe('The values that the edit began from. One that someone has changed since gives 409');

export type Was = z.output<typeof was>;

/** Merges an edit into `stored`. A field that `was` leaves out began from what is stored now. */
export function mergeEdit<Field extends string, Stored extends Fields<Field>>(
  labels: Record<Field, string>,
  edit: Fields<NoInfer<Field>> & { was?: Was },
  stored: Stored,
): { ok: true; merged: Stored } | Refused {
  const unknown = Object.keys(edit.was ?? {}).find((name) => !Object.hasOwn(labels, name));
  if (unknown !== undefined) return refuseField(`was.${unknown}`, `There is no field named was.${unknown}`);
  const versions = { base: { ...stored, ...edit.was }, yours: edit, theirs: stored };
  const conflicts = conflictsIn(labels, versions);
  if (conflicts.length > 0) return refuseConflicts(conflicts);
  const { merged } = threeWayMerge<Fields<Field>, Field>(Object.keys(labels) as Field[], versions);
  return { ok: true, merged: { ...stored, ...merged } };
}
