import { IconChartBar } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Brokerage } from '#web/features/brokerages/api.ts';
import { AffiliationGate } from '#web/features/brokerages/brokerage-gate.tsx';
import { useReportQuery } from '#web/features/reports/api.ts';
import { AsOfBanner, csvName } from '#web/features/reports/as-of.tsx';
import { ReportFilters } from '#web/features/reports/report-filters.tsx';
import { ReportPanels } from '#web/features/reports/report-panels.tsx';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { failureOf } from '#web/shared/api/failure.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { Empty, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { toSearch } from '#web/shared/ui/use-url-filters.ts';
import { useReportRequest } from './use-report-request.ts';

function Reports({ own }: { own: Brokerage | null }): ReactNode {
  const request = useReportRequest(own);
  const { filters, change, description, nameOf } = request;
  const {
    currentData: report,
    error,
    isFetching,
    refetch,
  } = useReportQuery(filters, { refetchOnMountOrArgChange: true });

  function body(): ReactNode {
    if (error && !isFetching) return <LoadFailure message={failureOf(error).message} retry={refetch} />;
    if (!report) return <Loading />;
    if (report.agents.length === 0) {
      return (
        <Empty icon={IconChartBar} title="Nothing to report">
          No contract was pending, and none closed or was cancelled in this period.
        </Empty>
      );
    }
    return (
      <ReportPanels
        report={report}
        nameOf={nameOf}
        pathTo={(figure) => `/reports/contracts?${toSearch({ ...filters, figure })}`}
      />
    );
  }

  return (
    <Page
      title="Reports"
      lead={description}
      actions={
        <DownloadButton url="/reports/export" params={filters} fileName={csvName('reports', filters.as_of)}>
          Download CSV
        </DownloadButton>
      }
    >
      <ReportFilters request={request} />
      <AsOfBanner asOf={filters.as_of} onChange={(as_of) => change({ as_of })} />
      {body()}
    </Page>
  );
}

export function ReportsPage(): ReactNode {
  return <AffiliationGate title="Reports">{({ brokerage }) => <Reports own={brokerage} />}</AffiliationGate>;
}
