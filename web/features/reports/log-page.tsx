import { IconBook2 } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { FilterBar } from '#web/ui/filter-bar.tsx';
import { Empty } from '#web/ui/states.tsx';
import { useUrlFilters } from '#web/ui/use-url-filters.ts';
import { AgentFilter } from '../brokerage/agent-filter.tsx';
import type { Brokerage } from '../brokerage/api.ts';
import { BrokerPage, BrokersOnly } from '../brokerage/brokerage-gate.tsx';
import { FileTable } from '../brokerage/file-table.tsx';
import { captionOf } from '../brokerage/summary-rows.ts';
import { DownloadButton } from '../server/download-button.tsx';
import { PagedList } from '../server/paged-list.tsx';
import { useTransactionLogInfiniteQuery } from './api.ts';
import { AsOfBanner, AsOfFields, csvName, pathAsOf } from './as-of.tsx';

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
          />
        )}
      </PagedList>
    </BrokerPage>
  );
}

export const LogPage = (): ReactNode => (
  <BrokersOnly>{(brokerage) => <Log brokerage={brokerage} />}</BrokersOnly>
);
