import type { ReactNode } from 'react';
import { WeeklyUpdates } from '#web/features/messages/drafts/weekly-updates.tsx';
import { AgentFilter } from '#web/shared/session/agent-filter.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';

const FILTERS = ['agent'] as const;

export function WeeklyUpdatesPage(): ReactNode {
  const [{ agent }, setFilters] = useUrlFilters(FILTERS);
  return (
    <Page
      title="Weekly Updates"
      lead="What was done and what comes next, for the clients of each open file. A new week starts on Monday."
      actions={<AgentFilter value={agent} onChange={(chosen) => setFilters({ agent: chosen })} />}
      compact
    >
      <WeeklyUpdates agent={agent} />
    </Page>
  );
}
