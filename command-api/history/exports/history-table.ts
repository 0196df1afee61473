import { formatInstant } from '#domain/calendar/format-instant.ts';
import { throughKey, whoDid } from '#domain/history/entry.ts';
import { linesOfReading } from '#domain/history/tell-reading.ts';
import type { Cell } from '../../http/csv.ts';
import type { Exported } from './exported.ts';

const ENTRY_COLUMNS = ['Version', 'Recorded at (UTC)', 'Time at the property', 'Who', 'For', 'Kind', 'Event'];
const CHANGE_COLUMNS = ['Step', 'Step title', 'Field', 'Before', 'After'];

/** A row for each changed value, in the API's names and units, and one for an entry that changed none. A reading adds one for each value, and a message one for its words. */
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
    const none = CHANGE_COLUMNS.map(() => null);
    const row = (change: Cell[], told: string): Cell[] => [
      version,
      recorded_at,
      when,
      whoDid(entry) + throughKey(entry),
      acting_for,
      kind,
      type,
      ...change,
      told,
      why,
    ];
    return [
      ...(values.length > 0 ? values : [none]).map((change) => row(change, sentence)),
      ...linesOfReading(entry.reading).map((line) => row(none, line)),
      ...(entry.text ? [row(none, entry.text)] : []),
    ];
  });
  return [[...ENTRY_COLUMNS, ...CHANGE_COLUMNS, 'What happened', 'Why'], ...rows];
}
