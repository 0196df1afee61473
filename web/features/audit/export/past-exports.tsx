import type { ReactNode } from 'react';
import { describeFiles } from '#domain/audit/export/office-export.ts';
import { formatInstant } from '#domain/calendar/format-instant.ts';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { browserZone } from '#web/shared/ui/browser-zone.ts';
import { usePastExportsInfiniteQuery } from './api.ts';
import classes from './export-panel.module.css';

const POLL_MS = 3000;

interface PastExportsProps {
  /** The page cannot see when the browser follows its link, which is what records the export. */
  isDownloading: boolean;
  nameOf(email: string): string;
}

export function PastExports({ isDownloading, nameOf }: PastExportsProps): ReactNode {
  const query = usePastExportsInfiniteQuery(
    { limit: '5' },
    {
      pollingInterval: isDownloading ? POLL_MS : 0,
      skipPollingIfUnfocused: true,
      refetchOnMountOrArgChange: true,
    },
  );
  return (
    <PagedList query={query} empty={<p className={classes.past}>Nobody has exported the office yet.</p>}>
      {(exports) => (
        <ul className={classes.past} aria-label="Earlier exports">
          {exports.map(({ at, by, from, to }) => (
            <li key={at}>
              {formatInstant(at, browserZone())}: {nameOf(by)} exported {describeFiles({ from, to })}.
            </li>
          ))}
        </ul>
      )}
    </PagedList>
  );
}
