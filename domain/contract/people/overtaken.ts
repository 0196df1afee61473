import type { Conflict, Refused } from '../../decision.ts';
import { refuseConflicts } from '../edit/conflicts.ts';

type Values<Field extends string> = { [Key in Field]?: string | null | undefined };

/**
 * Refuses an edit of a field that no longer has the value it began from. It names values and not a version,
 * so it reads nothing of the past, which people outside the team may not see.
 */
export function refuseOvertaken<Field extends string>(
  labels: Record<Field, string>,
  edit: Values<NoInfer<Field>> & { was?: Values<string> | undefined },
  current: Values<NoInfer<Field>>,
): Refused | undefined {
  const conflicts = (Object.keys(labels) as Field[]).flatMap((field): Conflict[] => {
    const [began, yours, theirs] = [edit.was?.[field], edit[field], current[field] ?? null];
    const clashes = began !== undefined && yours !== undefined && theirs !== began && theirs !== yours;
    return clashes ? [{ field, label: labels[field], theirs, yours }] : [];
  });
  return conflicts.length > 0 ? refuseConflicts(conflicts) : undefined;
}
