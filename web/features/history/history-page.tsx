import type { ReactNode } from 'react';
import type { ContractRecord } from '#domain/contracts/record.ts';
import { exportName } from '#domain/history/export-name.ts';
import { formatAddress, formatStreet } from '#domain/places/address.ts';
import { Badge } from '#web/ui/badge.tsx';
import { Page } from '#web/ui/page.tsx';
import { LoadFailure, Loading } from '#web/ui/states.tsx';
import { useUrlFilters } from '#web/ui/use-url-filters.ts';
import { ContractGate, isDeleted } from '../contracts/contract-gate.tsx';
import { backToDetails } from '../contracts/paths.ts';
import { DownloadButton } from '../server/download-button.tsx';
import { failureOf } from '../server/failure.ts';
import { useHistoryCheckQuery, useHistoryQuery } from './api.ts';
import { ChainCheck } from './chain-check.tsx';
import { Entries } from './entries.tsx';
import { PastContract } from './past-contract.tsx';
import { MOMENT } from './paths.ts';

const EXPORTS = [
  ['pdf', 'PDF'],
  ['csv', 'CSV'],
  ['json', 'Signed JSON'],
  ['zip', 'All three (zip)'],
] as const;

function History({ contract }: { contract: ContractRecord }): ReactNode {
  const { contract_id, filing } = contract;
  const history = useHistoryQuery(contract_id, { refetchOnMountOrArgChange: true });
  const check = useHistoryCheckQuery(contract_id);

  function reload(): void {
    history.refetch();
    check.refetch();
  }

  return (
    <Page
      title={`History of ${formatStreet(contract)}`}
      heading="History"
      lead={
        <>
          {formatAddress(contract)}
          {filing?.file_number && ` · File ${filing.file_number}`}{' '}
          {isDeleted(contract) && <Badge tone="yellow">Deleted</Badge>}
        </>
      }
      back={backToDetails(contract)}
      actions={EXPORTS.map(([format, label]) => (
        <DownloadButton
          key={format}
          url="/contract/history/export"
          params={{ contract_id, format }}
          fileName={exportName(contract, format)}
          onSaved={reload}
        >
          {label}
        </DownloadButton>
      ))}
    >
      <ChainCheck
        check={check.currentData}
        error={check.error}
        zone={contract.time_zone}
        retry={check.refetch}
      />
      {history.error && !history.isFetching ? (
        <LoadFailure message={failureOf(history.error).message} retry={reload} />
      ) : history.currentData ? (
        <Entries contract={contract} entries={history.currentData} faults={check.currentData?.faults ?? []} />
      ) : (
        <Loading />
      )}
    </Page>
  );
}

export function HistoryPage(): ReactNode {
  const [moment] = useUrlFilters(MOMENT);
  return (
    <ContractGate right="internal">
      {(contract) =>
        moment.version || moment.as_of ? (
          <PastContract contract={contract} moment={moment} />
        ) : (
          <History contract={contract} />
        )
      }
    </ContractGate>
  );
}
