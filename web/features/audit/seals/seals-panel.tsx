import { type ReactNode, useState } from 'react';
import type { SealReply } from '#command-api/audit/seals/schemas.ts';
import { sealName } from '#domain/audit/seals/seal.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { DownloadButton } from '#web/shared/api/download-button.tsx';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { count } from '#web/shared/contract/wording.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Panel } from '#web/shared/ui/panel.tsx';
import { useNow } from '#web/shared/ui/use-now.ts';
import { useSealsInfiniteQuery } from './api.ts';
import { DeliveryWarning } from './delivery-warning.tsx';
import classes from './seals.module.css';

const A_WEEK = { limit: '7' };

function Seal({ seal, nameOf }: { seal: SealReply; nameOf(email: string): string }): ReactNode {
  const { number, sealed_at, by, contracts, faults, stamp, hash, kept } = seal;
  return (
    <li>
      <div>
        <p>
          <strong>Seal {number}</strong> · {formatInstant(sealed_at, browserZone())}{' '}
          {faults > 0 && <Badge tone="red">Records {count(faults, 'fault')}</Badge>}{' '}
          {stamp === 'stamped' && <Badge tone="green">Timestamped</Badge>}
          {stamp === 'failed' && <Badge tone="yellow">No timestamp</Badge>}
        </p>
        <small>
          {by ? `By ${nameOf(by)}` : 'Daily'} · {count(contracts, 'contract')} · Hash{' '}
          <code>{hash.slice(0, 16)}</code>
        </small>
      </div>
      {kept && (
        <DownloadButton url="/brokerage/seal" params={{ number: String(number) }} fileName={sealName(seal)}>
          Seal {number}
        </DownloadButton>
      )}
    </li>
  );
}

interface SealsPanelProps {
  nameOf(email: string): string;
  /** Says who gets the daily seal. */
  children: ReactNode;
}

export function SealsPanel({ nameOf, children }: SealsPanelProps): ReactNode {
  const query = useSealsInfiniteQuery(A_WEEK);
  const [isSaved, setSaved] = useState(false);
  const now = useNow();

  function saved(): void {
    setSaved(true);
    void query.refetch();
  }

  return (
    <Panel title="Seals">
      <p>
        A seal is a small signed file that notes how each contract's history stands. {children} Only a copy
        that you keep yourself is proof.
      </p>
      <DeliveryWarning />
      {isSaved && <Notice kind="success">The seal is downloaded. Keep it somewhere of your own.</Notice>}
      <div>
        <DownloadButton
          url="/brokerage/seal"
          method="POST"
          params={{}}
          fileName={`seal-${now.slice(0, 10)}.json`}
          onSaved={saved}
        >
          Seal now
        </DownloadButton>
      </div>
      <PagedList query={query} empty={<p>No seal has been made yet.</p>}>
        {(seals) => (
          <ul className={classes.seals} aria-label="Seals, newest first">
            {seals.map((seal) => (
              <Seal key={seal.hash} seal={seal} nameOf={nameOf} />
            ))}
          </ul>
        )}
      </PagedList>
    </Panel>
  );
}
