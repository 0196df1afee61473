import type { ReactNode } from 'react';
import { Notice } from '#web/ui/notice.tsx';
import { useMailStatusQuery } from '../reminders/api.ts';

export function CodeWhereabouts(): ReactNode {
  const { data } = useMailStatusQuery();
  if (data?.delivery !== 'files') return null;
  return (
    <Notice kind="warning">
      This server does not send e-mail yet, so your code is in its local mailbox. Open the mailbox link that
      the server printed when it started, or ask whoever runs it.
    </Notice>
  );
}
