import type { HistoryEntry, Kind } from './entry.ts';

export interface HistoryFilter {
  step_id?: string | undefined;
  person?: string | undefined;
  kind?: Kind | undefined;
}

/** Who did it, whom it was done for, and whom it was sent to. */
export function peopleIn({ actor, acting_for, recipient }: HistoryEntry): string[] {
  return [actor.email, acting_for, recipient].filter((email) => email !== null);
}

/** A date that an amendment moved matches both its own kind and `amendment`. */
export function kindsOf({ kind, amendment }: HistoryEntry): Kind[] {
  return amendment && kind !== 'amendment' ? [kind, 'amendment'] : [kind];
}

export function filterHistory(
  entries: readonly HistoryEntry[],
  { step_id, person, kind }: HistoryFilter,
): HistoryEntry[] {
  return entries.filter(
    (entry) =>
      (!step_id || entry.changes.some((change) => change.step_id === step_id)) &&
      (!person || peopleIn(entry).includes(person)) &&
      (!kind || kindsOf(entry).includes(kind)),
  );
}
