import { formatInstant } from '#domain/calendar/format-instant.ts';
import { whoDid } from '#domain/history/entry.ts';
import type { Cell } from '../../http/csv.ts';
import type { Exported } from './exported.ts';

const ENTRY_COLUMNS = ['Version', 'Recorded at (UTC)', 'Time at the property', 'Who', 'For', 'Kind', 'Event'];
const CHANGE_COLUMNS = ['Step', 'Step title', 'Field', 'Before', 'After'];

/** A row for each changed value, in the API's names and units, and one for an entry that changed none. */
export function historyTable({ entries, contract }: Exported): Cell[][] {
  const rows = entries.flatMap((entry) => {
    const { version, recorded_at, acting_for, kind, type, sentence, why, changes } = entry;
    const when = formatInstant(recorded_at, contract.time_zone);
    const values = changes.map(({ step = null, title = null, field, before, after }): Cell[] => [
      step,
      title,
      field,
      before,
      after,
    ]);
    return (values.length > 0 ? values : [CHANGE_COLUMNS.map(() => null)]).map((change): Cell[] => [
      version,
      recorded_at,
      when,
      whoDid(entry),
      acting_for,
      kind,
      type,
      ...change,
      sentence,
      why,
    ]);
  });
  return [[...ENTRY_COLUMNS, ...CHANGE_COLUMNS, 'What happened', 'Why'], ...rows];
}
