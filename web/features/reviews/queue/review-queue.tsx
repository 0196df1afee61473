import { Button } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { IconChecks } from '@tabler/icons-react';
import { type ComponentType, type ReactNode, useEffect, useState } from 'react';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import { PagedList } from '#web/shared/api/paged-list.tsx';
import { count } from '#web/shared/contract/wording.ts';
import type { ViewerProps } from '#web/shared/files/download-version.tsx';
import { Notice } from '#web/shared/ui/notice.tsx';
import { Empty } from '#web/shared/ui/states.tsx';
import { useQueueInfiniteQuery } from '../api.ts';
import { Desk } from './desk.tsx';
import classes from './queue.module.css';
import { QueueList } from './queue-list.tsx';

/** A reading is no event, so no live update tells of it. */
const READING_POLL_MS = 3000;

interface ReviewQueueProps {
  filters: { agent?: string | undefined; contract_id?: string | undefined };
  /** The id of a document to open at once. */
  opensAt: string | undefined;
  Viewer: ComponentType<ViewerProps>;
  nameOf(email: string): string;
}

const keyOf = ({ document_id, version, waiting_since }: QueuedDocument): string =>
  `${document_id} ${version} ${waiting_since}`;

export function ReviewQueue({ filters, opensAt, Viewer, nameOf }: ReviewQueueProps): ReactNode {
  const query = useQueueInfiniteQuery({ ...filters, limit: '50' }, { refetchOnMountOrArgChange: true });
  const { currentData, hasNextPage, isFetching, error, fetchNextPage, refetch } = query;
  const [seen, show] = useState<QueuedDocument>();
  const [toOpen, setToOpen] = useState(opensAt);
  // The list is read again after each decision, and until then still has the document.
  const [decided, setDecided] = useState<{ key: string; told: string }[]>([]);

  const loaded = currentData?.pages.flatMap(({ Items }) => Items) ?? [];
  const queue = loaded.filter((each) => !decided.some(({ key }) => key === keyOf(each)));
  const { total = 0, late = 0, review_days = 0 } = currentData?.pages[0] ?? {};
  const waiting = total - (loaded.length - queue.length);
  const place = queue.findIndex(({ document_id }) => document_id === seen?.document_id);

  if (toOpen && currentData) {
    setToOpen(undefined);
    show(queue.find(({ document_id }) => document_id === toOpen));
  }
  const needsMore = seen !== undefined && place >= queue.length - 2 && hasNextPage && !isFetching && !error;
  useEffect(() => void (needsMore && fetchNextPage()), [needsMore, fetchNextPage]);
  const isBeingRead = (seen ? queue.slice(place, place + 1) : queue).some(
    ({ check }) => check.state === 'waiting',
  );
  useInterval(() => isBeingRead && refetch(), READING_POLL_MS, { autoInvoke: true });

  function goOn(from: QueuedDocument, decision: 'approved' | 'returned'): void {
    const told = `${decision === 'approved' ? 'Approved' : 'Returned'} ${from.name}.`;
    setDecided((earlier) => [...earlier, { key: keyOf(from), told }]);
    // Unless the broker has moved on meanwhile.
    show((now) => (now === from ? queue[place + 1] : now));
  }

  const last = decided.at(-1)?.told;
  const empty = (
    <Empty icon={IconChecks} title="No document waits for you">
      Each document that a team adds to a file comes here, and so does each new version.
    </Empty>
  );
  return (
    <>
      {last && !seen && <Notice kind="success">{last}</Notice>}
      <PagedList query={query} empty={empty}>
        {() =>
          queue.length === 0 ? (
            empty
          ) : (
            <div className={classes.frame}>
              <div className={classes.head}>
                <p>
                  <strong>{count(waiting, 'document')}, oldest first</strong>
                  {late > 0 ? `${late} past` : 'None is past'} your review period of{' '}
                  {count(review_days, 'business day')}.
                </p>
                <Button onClick={() => show(queue[0])}>Start reviewing</Button>
              </div>
              <QueueList queue={queue} nameOf={nameOf} onOpen={show} />
            </div>
          )
        }
      </PagedList>
      {seen && (
        <Desk
          seen={seen}
          queue={queue}
          status={`${last ?? ''} ${waiting.toLocaleString('en-US')} in the queue.`}
          Viewer={Viewer}
          nameOf={nameOf}
          onShow={show}
          onDecided={(decision) => goOn(seen, decision)}
        />
      )}
    </>
  );
}
