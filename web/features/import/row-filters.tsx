import type { ReactNode } from 'react';
import type { ImportRow } from '#command-api/import/schemas.ts';
import type { Side } from '#domain/contract/party.ts';
import { Choice } from '#web/ui/choice.tsx';
import classes from './import.module.css';

/** Which of a file's rows are taken. A blank takes all. */
export interface RowFilter {
  agent: string;
  side: string;
}

export const SIDE_NAMES: Record<Side, string> = {
  buyer: 'Buyer side',
  seller: 'Seller side',
  both: 'Both sides',
};
const NO_AGENT = 'No agent named';

const agentOf = ({ agent }: ImportRow): string => agent ?? NO_AGENT;
const sideOf = ({ contract: { side } }: ImportRow): string => (side ? SIDE_NAMES[side] : 'No side');

const FILTERS = [
  { name: 'agent', label: 'Agent in the file', all: 'Every agent', read: agentOf },
  { name: 'side', label: 'Side in the file', all: 'Every side', read: sideOf },
] as const;

/** A filter that no row meets, as after a change of the matching, takes all. */
export function rowsUnder(filter: RowFilter, rows: ImportRow[]): ImportRow[] {
  const inForce = FILTERS.filter(({ name, read }) => rows.some((row) => read(row) === filter[name]));
  return rows.filter((row) => inForce.every(({ name, read }) => read(row) === filter[name]));
}

interface RowFiltersProps {
  rows: ImportRow[];
  filter: RowFilter;
  onChange(changes: Partial<RowFilter>): void;
}

export function RowFilters({ rows, filter, onChange }: RowFiltersProps): ReactNode {
  const choices = FILTERS.flatMap(({ name, label, all, read }) => {
    const counts = new Map<string, number>();
    for (const row of rows) counts.set(read(row), (counts.get(read(row)) ?? 0) + 1);
    if (counts.size < 2) return [];
    const options = [...counts.keys()]
      .sort()
      .map((value) => ({ value, label: `${value} (${counts.get(value)})` }));
    return (
      <Choice
        key={name}
        label={label}
        data={[{ value: '', label: all }, ...options]}
        value={counts.has(filter[name]) ? filter[name] : ''}
        onChange={(value) => onChange({ [name]: value })}
      />
    );
  });
  if (choices.length === 0) return null;
  return (
    <div className={classes.filters}>
      {choices}
      <p>Rows that are filtered out are not imported.</p>
    </div>
  );
}
