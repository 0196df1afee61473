import { type ReactNode, useState } from 'react';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { FilterBar, FilterInput, FilterSelect } from '#web/shared/ui/filter-bar.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { AsOfFields, wallClockOf } from './as-of.tsx';
import { periodsAround } from './periods.ts';
import type { ReportRequest } from './report-request.ts';

const OTHER = 'Other dates';

export function ReportFilters({
  request: { filters, change, choices },
}: {
  request: ReportRequest;
}): ReactNode {
  const today = todayAt(useNow(), browserZone());
  const periods = periodsAround(wallClockOf(filters.as_of)?.date ?? today);
  const [wantsOther, setWantsOther] = useState(false);
  const named = periods.find(({ from, to }) => !wantsOther && from === filters.from && to === filters.to);

  function choosePeriod(chosen: string): void {
    const period = periods.find(({ label }) => label === chosen);
    setWantsOther(!period);
    if (period) change({ from: period.from, to: period.to });
  }

  function chooseWhose(choice: string): void {
    const [scope, agent] = choice.split(' ');
    change({ scope, agent });
  }

  return (
    <div className="no-print">
      <FilterBar>
        {choices.length > 1 && (
          <FilterSelect
            label="Agent"
            data={choices}
            value={`${filters.scope} ${filters.agent ?? ''}`}
            onChange={chooseWhose}
          />
        )}
        <FilterSelect
          label="Period"
          data={[...periods, { label: OTHER }].map(({ label }) => ({ value: label, label }))}
          value={named?.label ?? OTHER}
          onChange={choosePeriod}
        />
        {!named && (
          <>
            <FilterInput
              label="From"
              type="date"
              value={filters.from}
              onChange={(from) => change({ from })}
            />
            <FilterInput label="To" type="date" value={filters.to} onChange={(to) => change({ to })} />
          </>
        )}
        <AsOfFields asOf={filters.as_of} onChange={(as_of) => change({ as_of })} />
      </FilterBar>
    </div>
  );
}
