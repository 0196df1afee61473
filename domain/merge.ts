// Three-way merge of concurrent edits. The server finds conflicts with it, and forms rebase unsaved input.
import type { Conflict, Refused } from './decision.ts';
import { sameJson } from './same-json.ts';

/** What an edit began from, the edit itself, and what is stored now. A field that the edit leaves out is unchanged. */
export interface Versions<Value> {
  base: Value;
  yours: Partial<Value>;
  theirs: Value;
}

interface ThreeWayMerge<Value, Field> {
  /** `theirs`, with every field that the edit changed. */
  merged: Value;
  /** The fields that both changed, to different values. */
  clashing: Field[];
}

export function threeWayMerge<Value extends object, Field extends keyof Value>(
  fields: readonly Field[],
  { base, yours, theirs }: Versions<Value>,
): ThreeWayMerge<Value, Field> {
  const changed = fields.filter(
    (field) => yours[field] !== undefined && !sameJson(yours[field], base[field]),
  );
  return {
    merged: { ...theirs, ...Object.fromEntries(changed.map((field) => [field, yours[field]])) },
    clashing: changed.filter(
      (field) => !sameJson(theirs[field], base[field]) && !sameJson(theirs[field], yours[field]),
    ),
  };
}

export type Fields<Field extends string> = { [Name in Field]?: Conflict['yours'] | undefined };

export function conflictsIn<Field extends string>(
  labels: Record<Field, string>,
  versions: Versions<Fields<NoInfer<Field>>>,
): Conflict[] {
  return threeWayMerge(Object.keys(labels) as Field[], versions).clashing.map((field) => ({
    field,
    label: labels[field],
    theirs: versions.theirs[field] ?? null,
    yours: versions.yours[field] ?? null,
  }));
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

/** Refuses a list or a preview that must be saved exactly as seen. The conflict names the version. */
export function refuseStale(
  message: string,
  { yours = null, theirs = null }: Partial<Record<'yours' | 'theirs', number | null | undefined>>,
  field = 'version',
): Refused {
  const conflicts = [{ field, label: 'Version', theirs, yours }];
  return { ok: false, refusal: { reason: 'conflict', message, fields: { [field]: message }, conflicts } };
}
