import type { ReactNode } from 'react';
import { formatStreet } from '#domain/places/address.ts';
import type { QueuedDocument } from '#domain/reviews/queued-document.ts';
import { Badge } from '#web/shared/ui/badge.tsx';
import { Age } from './age.tsx';
import { CheckBadge } from './check-findings.tsx';
import classes from './queue.module.css';

interface QueueListProps {
  queue: readonly QueuedDocument[];
  nameOf(email: string): string;
  onOpen(queued: QueuedDocument): void;
}

export function QueueList({ queue, nameOf, onOpen }: QueueListProps): ReactNode {
  return (
    <ol className={classes.list}>
      {queue.map((queued) => (
        <li key={queued.document_id}>
          <div>
            <button type="button" onClick={() => onOpen(queued)}>
              {queued.name}
            </button>{' '}
            {queued.returned && <Badge tone="blue">Mended</Badge>} <CheckBadge check={queued.check} />
            <small>{queued.items.map(({ name }) => name).join('; ') || 'Not on the checklist'}</small>
          </div>
          <div>
            {formatStreet(queued)}
            <small>
              {queued.file_number && `${queued.file_number} · `}
              {nameOf(queued.agent_email)}
            </small>
          </div>
          <div>
            <Age queued={queued} />
          </div>
        </li>
      ))}
    </ol>
  );
}
