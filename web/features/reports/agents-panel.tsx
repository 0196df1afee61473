import { UnstyledButton } from '@mantine/core';
import { IconArrowDown } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router-dom';
import type { AgentFigures } from '#domain/reports/agents.ts';
import { shareOf } from '#domain/reports/tally.ts';
import { Panel } from '#web/shared/ui/panel.tsx';
import table from '#web/shared/ui/table.module.css';
import classes from './agents.module.css';
import type { PathTo } from './figure-link.tsx';
import { percent, roughDollars } from './wording.ts';

interface Column {
  heading: string;
  /** Null where there is nothing to measure. */
  measure(agent: AgentFigures): number | null;
  format?(value: number): string;
  /** The figure whose contracts it counts. */
  keyOf(agent: AgentFigures): string;
}

const VOLUME: Column = {
  heading: 'Volume',
  measure: ({ closed }) => closed.volume,
  format: roughDollars,
  keyOf: ({ closed }) => closed.key,
};

const OF_DEALS: Column[] = [
  { heading: 'Pending', measure: ({ pending }) => pending.count, keyOf: ({ pending }) => pending.key },
  { heading: 'Closed', measure: ({ closed }) => closed.count, keyOf: ({ closed }) => closed.key },
  VOLUME,
  {
    heading: 'Days to Close',
    measure: (agent) => agent.median_days_to_close,
    keyOf: ({ closed }) => closed.key,
  },
  {
    heading: 'Fell Through',
    measure: (agent) => agent.fall_through_rate,
    format: percent,
    keyOf: ({ cancelled }) => cancelled.key,
  },
  {
    heading: 'Steps on Time',
    measure: ({ steps }) => shareOf(steps.on_time, steps.completed),
    format: percent,
    keyOf: ({ steps }) => steps.key,
  },
];

const OF_FILES: Column[] = [
  {
    heading: 'Incomplete Files',
    measure: ({ incomplete }) => incomplete.count,
    keyOf: ({ incomplete }) => incomplete.key,
  },
  {
    heading: 'Documents Returned',
    measure: ({ returned, reviewed }) => shareOf(returned.documents, reviewed.documents),
    format: percent,
    keyOf: ({ returned }) => returned.key,
  },
];

interface AgentsPanelProps {
  agents: AgentFigures[];
  /** Whether any of their contracts is on file with a brokerage. */
  isSupervised: boolean;
  nameOf(email: string): string;
  pathTo: PathTo;
}

export function AgentsPanel({ agents, isSupervised, nameOf, pathTo }: AgentsPanelProps): ReactNode {
  const [order, setOrder] = useState(VOLUME);
  const columns = isSupervised ? [...OF_DEALS, ...OF_FILES] : OF_DEALS;
  const sorted = agents.toSorted((one, other) => (order.measure(other) ?? -1) - (order.measure(one) ?? -1));

  function cell(agent: AgentFigures, { heading, measure, format = String, keyOf }: Column): ReactNode {
    const value = measure(agent);
    if (value === null) return 'N/A';
    if (value === 0) return format(value);
    return (
      <Link
        to={pathTo(keyOf(agent))}
        aria-label={`${format(value)}: ${heading}, ${nameOf(agent.agent_email)}`}
      >
        {format(value)}
      </Link>
    );
  }

  return (
    <Panel title="Agents Compared" flush>
      <table className={`${table.table} ${classes.agents}`}>
        <thead>
          <tr>
            <th scope="col">Agent</th>
            {columns.map((column) => (
              <th
                key={column.heading}
                scope="col"
                data-numeric
                aria-sort={column === order ? 'descending' : undefined}
              >
                <UnstyledButton onClick={() => setOrder(column)}>
                  {column === order && <IconArrowDown size={12} aria-hidden />}
                  {column.heading}
                </UnstyledButton>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sorted.map((agent) => (
            <tr key={agent.agent_email}>
              <th scope="row">{nameOf(agent.agent_email)}</th>
              {columns.map((column) => (
                <td key={column.heading} data-label={column.heading} data-numeric>
                  {cell(agent, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}
