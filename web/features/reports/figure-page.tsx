import { IconChartBar } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Page } from '#web/ui/page.tsx';
import { Empty } from '#web/ui/states.tsx';
import { toSearch } from '#web/ui/use-url-filters.ts';
import type { Brokerage } from '../brokerage/api.ts';
import { AffiliationGate } from '../brokerage/brokerage-gate.tsx';
import { FileTable } from '../brokerage/file-table.tsx';
import { captionOf } from '../brokerage/summary-rows.ts';
import { DownloadButton } from '../server/download-button.tsx';
import { PagedList } from '../server/paged-list.tsx';
import { useBehindFigureInfiniteQuery } from './api.ts';
import { AsOfBanner, csvName, pathAsOf } from './as-of.tsx';
import { useReportRequest } from './report-request.ts';
import { describeFigure } from './wording.ts';

function BehindFigure({ own }: { own: Brokerage | null }): ReactNode {
  const { filters, change, description, brokerage } = useReportRequest(own);
  const query = useBehindFigureInfiniteQuery(filters);
  return (
    <Page
      title={describeFigure(filters.figure ?? '')}
      lead={description}
      back={{ to: `/reports?${toSearch({ ...filters, figure: undefined })}`, label: 'Back to Reports' }}
      actions={
        <DownloadButton
          url="/reports/contracts/export"
          params={filters}
          fileName={csvName('contracts', filters.as_of)}
        >
          Download CSV
        </DownloadButton>
      }
    >
      <AsOfBanner asOf={filters.as_of} onChange={(as_of) => change({ as_of })} />
      <PagedList
        query={query}
        empty={
          <Empty icon={IconChartBar} title="No contracts">
            None counts toward this figure.
          </Empty>
        }
      >
        {(rows, isWhole) => (
          <FileTable
            caption={`${captionOf(rows.length, isWhole)}, by closing date`}
            rows={rows}
            pathOf={pathAsOf(filters.as_of)}
            brokerage={brokerage}
          />
        )}
      </PagedList>
    </Page>
  );
}

export function FigurePage(): ReactNode {
  return (
    <AffiliationGate title="Reports">{({ brokerage }) => <BehindFigure own={brokerage} />}</AffiliationGate>
  );
}
