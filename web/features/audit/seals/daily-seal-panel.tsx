import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { describeWriteFailure, failureOf } from '#web/shared/api/failure.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { LoadFailure } from '#web/shared/ui/states.tsx';
import { useDailySealQuery, useSwitchDailySealMutation } from './api.ts';
import { DeliveryWarning } from './delivery-warning.tsx';

/** For an agent with no brokerage. */
export function DailySealPanel(): ReactNode {
  const query = useDailySealQuery();
  const [change, { error, isLoading, originalArgs, data: saved }] = useSwitchDailySealMutation();
  const enabled = (isLoading || (saved && query.isFetching) ? originalArgs : query.data)?.enabled;
  return (
    <Panel title="Daily Seal">
      {query.error && !query.data ? (
        <LoadFailure message={failureOf(query.error).message} retry={query.refetch} />
      ) : (
        <Checkbox
          label="E-mail me a seal of my contracts every day"
          description="A seal is a small signed file. If anyone ever rewrites a contract's history, a seal in your inbox will show it."
          checked={enabled ?? false}
          disabled={enabled === undefined}
          onChange={(event) => change({ enabled: event.currentTarget.checked })}
        />
      )}
      {enabled && <DeliveryWarning />}
      {error && <Notice kind="error">{describeWriteFailure(failureOf(error))}</Notice>}
      {saved && <Notice kind="success">Your daily seal is {saved.enabled ? 'on' : 'off'}</Notice>}
      <p>
        <Link to="/brokerage/audit">Seal now, or check a seal</Link>
      </p>
    </Panel>
  );
}
