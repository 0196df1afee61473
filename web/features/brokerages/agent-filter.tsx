import type { ReactNode } from 'react';
import { FilterSelect } from '#web/shared/ui/filter-bar.tsx';
import { agentOptions, type Brokerage } from './api.ts';

interface AgentFilterProps {
  brokerage: Brokerage;
  value: string | undefined;
  onChange(change: { agent: string }): void;
}

export function AgentFilter({ brokerage, value, onChange }: AgentFilterProps): ReactNode {
  return (
    <FilterSelect
      label="Agent"
      data={[{ value: '', label: 'All agents' }, ...agentOptions(brokerage, value)]}
      value={value}
      onChange={(agent) => onChange({ agent })}
    />
  );
}
