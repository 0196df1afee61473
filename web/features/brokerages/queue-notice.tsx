import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { useQueueSizeQuery } from '#web/shared/contract/checklist-api.ts';
import { QUEUE_PATH } from '#web/shared/contract/paths.ts';
import { count } from '#web/shared/contract/wording.ts';
import { NoticeLine } from '#web/shared/ui/notice-line.tsx';
import { QuietButton } from '#web/shared/ui/quiet-button.tsx';
import { useAffiliationQuery } from './api.ts';

/** Tells a broker that documents wait for them. */
export function QueueNotice(): ReactNode {
  const isBroker = useAffiliationQuery().data?.brokerage?.role === 'broker';
  const { currentData: size } = useQueueSizeQuery(undefined, {
    skip: !isBroker,
    refetchOnMountOrArgChange: true,
  });
  if (!isBroker || !size?.total) return null;
  return (
    <NoticeLine
      action={
        <QuietButton component={Link} to={QUEUE_PATH}>
          Open the queue
        </QuietButton>
      }
    >
      {count(size.total, 'document')} to review{size.late > 0 && `, ${size.late} past your review period`}.
    </NoticeLine>
  );
}
