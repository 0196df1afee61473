import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { CalendarEvent } from '#command-api/daily-work/calendar-event-schemas.ts';
import { type CalendarDate, isCalendarDate } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { AgentFilter } from '#web/shared/session/agent-filter.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { optionsOf } from '#web/shared/ui/choice.tsx';
import { IconButton } from '#web/shared/ui/icon-button.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { Segmented } from '#web/shared/ui/segmented.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { MoreFilters, Toolbar } from '#web/shared/ui/toolbar.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';
import { useCalendarEventsQuery } from './api.ts';
import classes from './calendar.module.css';
import { byKind, describe, Legend } from './kinds.tsx';
import { Month } from './month.tsx';
import { clamp, rangeOf, shift, titleOf, VIEWS } from './period.ts';
import { Week } from './week.tsx';

const FILTERS = ['view', 'date', 'agent', 'show'] as const;

/** `children` go at its foot. */
export function Calendar({ children }: { children: ReactNode }): ReactNode {
  const now = useNow();
  const today = todayAt(now, browserZone());
  const [filters, change] = useUrlFilters(FILTERS);
  const view = filters.view === 'week' ? 'week' : 'month';
  const date = filters.date && isCalendarDate(filters.date) ? clamp(filters.date) : today;
  const withTargets = filters.show === 'all';

  const { from, to } = rangeOf(view, date);
  const { currentData, error, isFetching, refetch } = useCalendarEventsQuery(
    { from: clamp(from), to: clamp(to) },
    { refetchOnMountOrArgChange: true, refetchOnFocus: true },
  );
  const events = (currentData ?? [])
    .filter(({ kind }) => withTargets || kind !== 'target')
    .filter(({ agent_email }) => agent_email === (filters.agent ?? agent_email))
    .sort(byKind);
  const eventsOn = (day: CalendarDate): CalendarEvent[] => events.filter((event) => event.date === day);
  const days = { date, today, now, eventsOn };
  const turnTo = (day: CalendarDate): void => change({ date: day === today ? undefined : clamp(day) });
  const inPeriod = events.filter((event) => view === 'week' || event.date.startsWith(date.slice(0, 7)));

  function body(): ReactNode {
    if (error && !isFetching) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
    return (
      <div className={classes.calendar} aria-busy={!currentData}>
        {view === 'month' ? <Month {...days} onChoose={turnTo} /> : <Week {...days} />}
      </div>
    );
  }

  return (
    <>
      <Toolbar>
        <div className={classes.period}>
          <h2 aria-live="polite">{titleOf(view, date)}</h2>
          <IconButton
            icon={IconChevronLeft}
            label={`Previous ${view}`}
            onClick={() => turnTo(shift(view, date, -1))}
          />
          <IconButton
            icon={IconChevronRight}
            label={`Next ${view}`}
            onClick={() => turnTo(shift(view, date, 1))}
          />
          <QuietButton onClick={() => turnTo(today)}>Today</QuietButton>
        </div>
        <Segmented
          label="View"
          options={optionsOf(VIEWS)}
          value={view}
          onChange={(chosen) => change({ view: chosen === 'week' ? chosen : undefined })}
        />
        <MoreFilters inUse={withTargets || Boolean(filters.agent)}>
          <Segmented
            label="Steps shown"
            options={optionsOf({ deadlines: 'Deadlines', all: 'All steps' })}
            value={withTargets ? 'all' : 'deadlines'}
            onChange={(chosen) => change({ show: chosen === 'all' ? chosen : undefined })}
          />
          <AgentFilter value={filters.agent} onChange={(agent) => change({ agent })} />
        </MoreFilters>
      </Toolbar>
      {body()}
      <div className={classes.foot}>
        <p role="status">
          {currentData ? describe(inPeriod) || `Nothing in this ${view}` : !error && 'Loading...'}
        </p>
        <Legend withTargets={withTargets} />
        {children}
      </div>
    </>
  );
}
