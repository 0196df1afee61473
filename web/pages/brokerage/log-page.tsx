import { IconBook2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { AgentFilter } from '#web/features/brokerages/agent-filter.tsx';
import type { Brokerage } from '#web/features/brokerages/api.ts';
import { BrokerPage, BrokersOnly } from '#web/features/brokerages/brokerage-gate.tsx';
import { FileTable } from '#web/features/brokerages/file-table.tsx';
import { captionOf } from '#web/features/brokerages/summary-rows.ts';
import { useTransactionLogInfiniteQuery } from '#web/features/reports/api.ts';
import { AsOfBanner, AsOfFields, csvName, pathAsOf } from '#web/features/reports/as-of.tsx';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { FilterBar } from '#web/shared/ui/filter-bar.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';

function Log({ brokerage }: { brokerage: Brokerage }): ReactNode {
  const [filters, change] = useUrlFilters(['agent', 'as_of']);
  const query = useTransactionLogInfiniteQuery({ ...filters, limit: '250' });
  const moment = { asOf: filters.as_of, onChange: (as_of?: string): void => change({ as_of }) };
  return (
    <BrokerPage
      brokerage={brokerage}
      tab="Transaction Log"
      actions={
        <DownloadButton
          url="/brokerage/log/export"
          params={filters}
          fileName={csvName('transaction-log', filters.as_of)}
        >
          Download CSV
        </DownloadButton>
      }
    >
      <FilterBar>
        <AgentFilter brokerage={brokerage} value={filters.agent} onChange={change} />
        <AsOfFields {...moment} />
      </FilterBar>
      <AsOfBanner {...moment} />
      <PagedList
        query={query}
        empty={
          <Empty icon={IconBook2} title="Nothing on file">
            The log lists every contract that has been given a file number.
          </Empty>
        }
      >
        {(rows, isWhole) => (
          <FileTable
            caption={`${captionOf(rows.length, isWhole)}, by file number, cancelled and deleted ones included`}
            rows={rows}
            pathOf={pathAsOf(filters.as_of)}
            brokerage={brokerage}
            showsRetention
          />
        )}
      </PagedList>
    </BrokerPage>
  );
}

export const LogPage = (): ReactNode => (
  <BrokersOnly>{(brokerage) => <Log brokerage={brokerage} />}</BrokersOnly>
);
