import { z } from 'zod';
import { type Refused, refuseField } from '../decision.ts';
import { conflictsIn, type Fields, refuseConflicts, threeWayMerge } from '../merge.ts';

/** Uses values instead of a version, because people outside the team may not read past versions. */
export const was = z
  .record(z.string(), z.string('was must hold text').nullable(), 'was must be an object, by field')
  .optional()
  .describe('The values that the edit began from. One that someone has changed since gives 409');

export type Was = z.output<typeof was>;

/** Merges an edit into `stored`. A field missing from `was` is taken to have its current value as base. */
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
