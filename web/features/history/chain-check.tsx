import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { HistoryCheck } from '#command-api/history/schemas.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { useSignerQuery } from '#web/shared/api/signer.ts';
import { count } from '#web/shared/contract/wording.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import classes from './history.module.css';

interface ChainCheckProps {
  check: HistoryCheck | undefined;
  error: unknown;
  zone: string;
  retry(): void;
}

function WhatItProves({ last_hash }: HistoryCheck): ReactNode {
  const fingerprint = useSignerQuery().data?.fingerprint;
  return (
    <details className={classes.proof}>
      <summary>What this proves</summary>
      <p>
        Each event holds a hash of the one before it, so an edited, removed or reordered event shows. Someone
        who controls the server could write a whole history anew. A seal or a signed export that you keep
        elsewhere catches that too. None of this proves that what people entered was true.
      </p>
      <dl>
        <dt>Last hash</dt>
        <dd>{last_hash}</dd>
        {fingerprint && (
          <>
            <dt>Fingerprint of the key that signs exports</dt>
            <dd>{fingerprint}</dd>
          </>
        )}
      </dl>
    </details>
  );
}

export function ChainCheck({ check, error, zone, retry }: ChainCheckProps): ReactNode {
  if (error) {
    return (
      <Notice kind="warning">
        <div className={classes.unchecked}>
          <p>This history could not be checked for alterations.</p>
          <Button variant="default" size="xs" onClick={retry}>
            Check again
          </Button>
        </div>
      </Notice>
    );
  }
  if (!check) return <Notice kind="info">Checking this history for alterations...</Notice>;
  if (check.intact) {
    return (
      <Notice kind="success">
        <p>
          <strong>No alteration found</strong> in {count(check.events, 'event')}, checked{' '}
          {formatInstant(check.checked_at, zone)}.
        </p>
        <WhatItProves {...check} />
      </Notice>
    );
  }
  return <Altered {...check} />;
}

export function Altered({ faults }: HistoryCheck): ReactNode {
  return (
    <Notice kind="error">
      <p>
        <strong>This history was altered after it was recorded.</strong> Do not rely on it. Tell your broker
        and whoever runs this server, and keep any earlier export.
      </p>
      <ul className={classes.faults}>
        {faults.map((fault) => (
          <li key={fault}>{fault}</li>
        ))}
      </ul>
    </Notice>
  );
}
