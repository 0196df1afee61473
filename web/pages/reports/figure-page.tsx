import { IconChartBar } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Brokerage } from '#web/features/brokerages/api.ts';
import { AffiliationGate } from '#web/features/brokerages/brokerage-gate.tsx';
import { FileTable } from '#web/features/brokerages/file-table.tsx';
import { captionOf } from '#web/features/brokerages/summary-rows.ts';
import { useBehindFigureInfiniteQuery } from '#web/features/reports/api.ts';
import { AsOfBanner, csvName, pathAsOf } from '#web/features/reports/as-of.tsx';
import { describeFigure } from '#web/features/reports/wording.ts';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import { toSearch } from '#web/shared/ui/use-url-filters.ts';
import { useReportRequest } from './use-report-request.ts';

function BehindFigure({ own }: { own: Brokerage | null }): ReactNode {
  const { filters, change, description, nameOf, brokerage } = useReportRequest(own);
  const query = useBehindFigureInfiniteQuery(filters);
  return (
    <Page
      title={describeFigure(filters.figure ?? '', nameOf)}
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
