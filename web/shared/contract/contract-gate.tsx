import { IconFileOff, IconLock } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router-dom';
import type { ContractRecord } from '#domain/contracts/record.ts';
import type { Right } from '#domain/contracts/rights.ts';
import { failureOf } from '#web/shared/api/failure.ts';
import { usePauseLiveUpdates } from '#web/shared/api/live-pause.ts';
import { LostTyping } from '#web/shared/ui/lost-typing/lost-typing.tsx';
import { useLostTyping } from '#web/shared/ui/lost-typing/use-lost-typing.ts';
import { Page } from '#web/shared/ui/page.tsx';
import { DeadEnd, LoadFailure, Loading } from '#web/shared/ui/states.tsx';
import { useContractQuery } from './api.ts';
import { DASHBOARD } from './paths.ts';

function NotAuthorized({ right, reason }: { right: Right; reason: string | undefined }): ReactNode {
  if (reason)
    return (
      <DeadEnd icon={IconLock} title="This file is read-only">
        {reason}.
      </DeadEnd>
    );
  if (right === 'archive')
    return <DeadEnd icon={IconLock} title="You are not authorized to delete a Contract" />;
  return (
    <DeadEnd icon={IconLock} title="Not Authorized to view this Contract">
      <span>You can only view contracts that you have been assigned.</span> If you could open this one before,
      it was reassigned, or you were taken off it or its team.
    </DeadEnd>
  );
}

export const isDeleted = (contract: ContractRecord): boolean => contract.contract_archive_notes !== undefined;

const frozen = (contract: ContractRecord): ContractRecord => ({
  ...contract,
  rights: contract.rights.filter((right) => right !== 'edit' && right !== 'archive'),
});

interface ContractGateProps {
  right: Right;
  /** By default, the one in the URL. */
  contractId?: string;
  children(contract: ContractRecord): ReactNode;
}

/** Loads a contract, and renders the screen only if the user has `right` on it. */
export function ContractGate({ right, contractId, children }: ContractGateProps): ReactNode {
  const params = useParams();
  const id = contractId ?? params.id ?? '';
  const onlyReads = right === 'view' || right === 'internal';
  usePauseLiveUpdates(!onlyReads);
  const [openedAt] = useState(Date.now);
  const {
    currentData,
    fulfilledTimeStamp = 0,
    error,
    isFetching,
    refetch,
  } = useContractQuery(id, {
    refetchOnMountOrArgChange: true,
    refetchOnFocus: right === 'view',
  });
  // Ignores cached data: its dates may be stale, and a form must start from what is stored now.
  const contract = fulfilledTimeStamp >= openedAt ? currentData : undefined;
  const [wasLive, setWasLive] = useState(false);
  if (contract && !isDeleted(contract) && !wasLive) setWasLive(true);
  const failure = error && !isFetching ? failureOf(error) : undefined;

  // A 403 also counts during a refetch, or the form would reappear until the refetch failed.
  const isRefused =
    (error && failureOf(error).status === 403) || (contract && !contract.rights.includes(right));
  const typing = useLostTyping(Boolean(isRefused));

  if (isRefused)
    return (
      <>
        <LostTyping typing={typing} />
        <NotAuthorized right={right} reason={error ? undefined : contract?.read_only_reason} />
      </>
    );
  if (contract && isDeleted(contract) && onlyReads && failure?.status !== 404)
    return children(frozen(contract));
  // Once a form is open, a failed refetch or a deletion does not close it and lose what was typed.
  if (contract && wasLive && (right !== 'view' || failure?.status !== 404)) return children(contract);
  if (!failure && !contract) return <Loading />;
  if (!failure || failure.status === 404 || failure.status === 400) {
    return (
      <DeadEnd icon={IconFileOff} title="Contract Not Found">
        It may have been deleted, or the link may be incomplete.
      </DeadEnd>
    );
  }
  return (
    <Page title="Contract" back={DASHBOARD}>
      <LoadFailure message={failure.message} retry={refetch} />
    </Page>
  );
}
