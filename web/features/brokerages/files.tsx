import { Button } from '@mantine/core';
import { IconChartBar, IconFolders } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { CONTRACT_STATUSES } from '#domain/contracts/contract.ts';
import { REVIEW_LABELS } from '#domain/contracts/filing.ts';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { detailsPath } from '#web/shared/contract/paths.ts';
import { FilterBar, FilterInput, FilterSelect } from '#web/shared/ui/filter-bar.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';
import { agentOptions, type Brokerage } from './api.ts';
import { BrokerPage } from './brokerage-gate.tsx';
import { FileTable } from './file-table.tsx';
import { useFilesInfiniteQuery } from './files-api.ts';
import { LeftBehind } from './left-behind.tsx';
import { captionOf, rowsOf } from './summary-rows.ts';

const options = (labels: Record<string, string>): { value: string; label: string }[] =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

const STATUSES = [...options({ '': 'Any' }), ...CONTRACT_STATUSES.map((value) => ({ value, label: value }))];
const REVIEWS = options({ '': 'Any', needed: 'Review needed', ...REVIEW_LABELS });
const DELETED = options({ '': 'Hidden', too: 'Included', only: 'Only deleted' });

export function Files({ brokerage, children }: { brokerage: Brokerage; children: ReactNode }): ReactNode {
  const [filters, change] = useUrlFilters(['q', 'agent', 'status', 'review', 'archived']);
  const params = { ...filters, order: filters.status === 'Pending' ? 'earliest' : 'latest' };
  const query = useFilesInfiniteQuery(params);
  const empty =
    brokerage.agents_on_file.length === 0 ? (
      <Empty
        icon={IconFolders}
        title="No contracts on file yet"
        action={
          <Button component={Link} to="/brokerage/members">
            Invite your agents
          </Button>
        }
      >
        When an agent joins, their open contracts appear here, and so does every new one.
      </Empty>
    ) : (
      <Empty icon={IconFolders} title="No contracts match">
        Try other words, or fewer filters.
      </Empty>
    );
  return (
    <BrokerPage
      brokerage={brokerage}
      tab="Contracts"
      actions={
        <>
          <DownloadButton
            url="/brokerage/contracts/export"
            params={params}
            fileName="brokerage-contracts.csv"
          >
            Download CSV
          </DownloadButton>
          <Button
            component={Link}
            to="/reports"
            variant="default"
            leftSection={<IconChartBar size={16} aria-hidden />}
          >
            See reports
          </Button>
        </>
      }
    >
      {children}
      <LeftBehind brokerage={brokerage} />
      <FilterBar>
        <FilterInput
          label="Search"
          type="search"
          placeholder="Address, name or file number"
          value={filters.q}
          onChange={(q) => change({ q })}
        />
        <FilterSelect
          label="Agent"
          data={[...options({ '': 'All agents' }), ...agentOptions(brokerage, filters.agent)]}
          value={filters.agent}
          onChange={(agent) => change({ agent })}
        />
        <FilterSelect
          label="Status"
          data={STATUSES}
          value={filters.status}
          onChange={(status) => change({ status })}
        />
        <FilterSelect
          label="Review"
          data={REVIEWS}
          value={filters.review}
          onChange={(review) => change({ review })}
        />
        <FilterSelect
          label="Deleted"
          data={DELETED}
          value={filters.archived}
          onChange={(archived) => change({ archived })}
        />
      </FilterBar>
      <PagedList query={query} empty={empty}>
        {(items, isWhole) => (
          <FileTable
            caption={`${captionOf(items.length, isWhole)}, by closing date`}
            rows={rowsOf(items)}
            pathOf={detailsPath}
            brokerage={brokerage}
            flagsFormer
          />
        )}
      </PagedList>
    </BrokerPage>
  );
}
