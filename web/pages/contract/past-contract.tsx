import { Button } from '@mantine/core';
import { IconCalendarOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Instant } from '#domain/calendar/dates.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { wallClockAt } from '#domain/calendar/wall-clock.ts';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { formatValue } from '#domain/history/change-wording.ts';
import { formatStreet } from '#domain/places/address.ts';
import { AmendmentList } from '#web/features/contracts/amendments/amendment-list.tsx';
import { Countdown } from '#web/features/contracts/details/countdown.tsx';
import { FileFacts } from '#web/features/contracts/details/file-facts.tsx';
import { PartyCards } from '#web/features/contracts/details/party-cards.tsx';
import { Timeline } from '#web/features/contracts/details/timeline.tsx';
import { DocumentsProvider } from '#web/features/documents/documents-provider.tsx';
import { type Moment, useHistoryCheckQuery, usePastContractQuery } from '#web/features/history/api.ts';
import { Altered } from '#web/features/history/chain-check.tsx';
import { failureOf } from '#web/shared/api/failure.ts';
import { AddressLines } from '#web/shared/contract/address-lines.tsx';
import { isDeleted } from '#web/shared/contract/contract-gate.tsx';
import { FILTERS, historyPath } from '#web/shared/contract/history-path.ts';
import { detailsPath } from '#web/shared/contract/paths.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Page } from '#web/shared/ui/page.tsx';
import { PastBanner } from '#web/shared/ui/past-banner.tsx';
import { Empty, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useUrlFilters } from '#web/shared/ui/use-url-filters.ts';
import { ScreenOnly } from './print/screen-only.tsx';
import { DocumentsTab } from './tabs/documents-tab.tsx';

/** The instant being shown. A future `as_of`, such as the end of today, counts as now. */
function instantOf({ as_of }: Moment, { updated_at }: ContractRecord, now: Instant): Instant {
  if (!as_of) return updated_at;
  const latest = Math.max(Date.parse(now), Date.parse(updated_at));
  return new Date(Math.min(Date.parse(as_of), latest)).toISOString();
}

interface StoodProps {
  past: ContractRecord;
  current: ContractRecord;
  then: Instant;
}

function Stood({ past, current, then }: StoodProps): ReactNode {
  const { filing } = past;
  const check = useHistoryCheckQuery(past.contract_id).currentData;
  const now = wallClockAt(then, past.time_zone);
  return (
    <>
      <PastBanner
        title={`As it stood on ${formatInstant(then, past.time_zone)}`}
        action={
          <Button component={Link} to={detailsPath(current)} variant="default" size="xs">
            See it now
          </Button>
        }
      >
        You are looking at the past: version {past.version} of {Math.max(past.version, current.version)}.
      </PastBanner>
      {check?.intact === false && <Altered {...check} />}
      {isDeleted(past) && <Notice kind="warning">The contract had been deleted at this time.</Notice>}
      <ScreenOnly contract={past} at={then} isPast>
        {filing && (
          <Notice kind="info">
            {[
              filing.brokerage_name,
              filing.file_number && `File ${filing.file_number}`,
              formatValue('filing.review_state', filing.review_state ?? null),
              filing.review &&
                `Signed off by ${filing.review.by} on ${formatInstant(filing.review.at, past.time_zone)}`,
            ]
              .filter(Boolean)
              .join(' · ')}
          </Notice>
        )}
        <Countdown contract={past} now={now} />
        <PartyCards contract={past} />
        <Timeline contract={past} now={now} />
        <AmendmentList contract={past} />
        <DocumentsProvider contract={past} isPast>
          <DocumentsTab contract={past} now={now} />
        </DocumentsProvider>
        <FileFacts contract={past} />
      </ScreenOnly>
    </>
  );
}

export function PastContract({ contract, moment }: { contract: ContractRecord; moment: Moment }): ReactNode {
  const [filters] = useUrlFilters(FILTERS);
  const now = useNow();
  const query = { contract_id: contract.contract_id, ...moment };
  const {
    currentData: past,
    error,
    isFetching,
    refetch,
  } = usePastContractQuery(query, { refetchOnMountOrArgChange: true });

  function content(): ReactNode {
    if (past) {
      return <Stood past={past} current={contract} then={instantOf(moment, past, now)} />;
    }
    if (!error || isFetching) return <Loading />;
    const { status, message } = failureOf(error);
    if (status !== 404 && status !== 400) return <LoadFailure message={message} retry={refetch} />;
    return (
      <Empty icon={IconCalendarOff} title="This contract has no such moment">
        Its history begins on {formatInstant(contract.created_at, contract.time_zone)}.
      </Empty>
    );
  }

  return (
    <Page
      title={`${formatStreet(past ?? contract)}, as it stood`}
      heading={<AddressLines address={past ?? contract} />}
      back={{ to: historyPath(contract, filters), label: 'Back to History' }}
    >
      {content()}
    </Page>
  );
}
