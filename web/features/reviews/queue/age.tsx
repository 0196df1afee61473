import type { ReactNode } from 'react';
import { daysBetween } from '#domain/calendar/dates.ts';
import { todayAt } from '#domain/calendar/wall-clock.ts';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Day } from '#web/shared/ui/day.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';

/** How long a document has waited, against the office's review period. */
export function Age({ queued }: { queued: QueuedDocument }): ReactNode {
  const { waiting_since, time_zone, due_on } = queued;
  const today = todayAt(useNow(), time_zone);
  const days = daysBetween(todayAt(waiting_since, time_zone), today);
  return (
    <>
      {days > 0 ? `Waiting ${count(days, 'day')}` : 'Came today'}{' '}
      <Badge tone={due_on < today ? 'red' : due_on === today ? 'yellow' : 'grey'}>
        {due_on < today ? 'Review was due' : 'Review due'}{' '}
        {due_on === today ? 'today' : <Day date={due_on} />}
      </Badge>
    </>
  );
}
