import type { ReactNode } from 'react';
import { AgentFilter } from '#web/features/brokerages/agent-filter.tsx';
import { type Brokerage, nameOf } from '#web/features/brokerages/api.ts';
import { BrokerPage, BrokersOnly } from '#web/features/brokerages/brokerage-gate.tsx';
import { DocumentViewer } from '#web/features/documents/document-viewer.tsx';
import { NoChecklistNotice } from '#web/features/reviews/office/no-checklist-notice.tsx';
import { ReviewQueue } from '#web/features/reviews/queue/review-queue.tsx';
import { FilterBar } from '#web/shared/ui/filter-bar.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';

function Queue({ brokerage }: { brokerage: Brokerage }): ReactNode {
  const [{ document, ...filters }, change] = useUrlFilters(['agent', 'contract_id', 'document']);
  return (
    <BrokerPage brokerage={brokerage} tab="Review Queue">
      <NoChecklistNotice />
      {filters.contract_id ? (
        <Notice kind="info">
          These are the documents of one file.{' '}
          <QuietButton onClick={() => change({ contract_id: undefined, document: undefined })}>
            Show the whole queue
          </QuietButton>
        </Notice>
      ) : (
        <FilterBar>
          <AgentFilter brokerage={brokerage} value={filters.agent} onChange={change} />
        </FilterBar>
      )}
      <ReviewQueue
        filters={filters}
        opensAt={document}
        Viewer={DocumentViewer}
        nameOf={(email) => nameOf(brokerage, email)}
      />
    </BrokerPage>
  );
}

export function QueuePage(): ReactNode {
  return <BrokersOnly>{(brokerage) => <Queue brokerage={brokerage} />}</BrokersOnly>;
}
